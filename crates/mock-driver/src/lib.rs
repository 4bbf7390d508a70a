//! For tests: a `libcuda.so.1` and a `libcupti.so.13` that need no GPU.
//!
//! `driver`, `launches`, `memory_calls` and `cupti` export NVIDIA's functions over a simulated [`Machine`]. Its time passes only
//! when the host launches or waits, so a test is exact, and is quick however long its kernels are.
//! Code that reads the host's time takes it from [`clock`].
//!
//! ```text
//! #[test]
//! fn a_kernel_is_waited_for() {
//!     cukit_mock_driver::run(|| {
//!         machine().launch(Stream::DEFAULT, Kernel::lasting(100.0));
//!         context::synchronize().unwrap();
//!         assert!(machine().is_idle());
//!     });
//! }
//! ```

pub mod clock;
#[allow(unsafe_code)]
mod cupti;
#[allow(unsafe_code)]
mod driver;
mod faults;
#[allow(unsafe_code)]
mod launches;
#[allow(unsafe_code)]
mod machine;
mod memory;
#[allow(unsafe_code)]
mod memory_calls;
#[allow(unsafe_code)]
mod process;

pub use machine::{KERNEL_GAP_US, Kernel, LAUNCH_US, Machine, Stream};
pub use process::{machine, run};
