// The operators of extension_bugs.py. PyTorch's headers are slow to compile, so nvcc sees none.

// The linter runs without PyTorch.
#if __has_include(<torch/library.h>)

#include <ATen/core/Tensor.h>
#include <torch/library.h>

int launch_add_one(float *x, int64_t n);
int launch_take(float *out, const float *x, const int64_t *at, int64_t n);

namespace {

float *remembered;
int64_t remembered_size;

void check(int status) { TORCH_CHECK(status == 0, "CUDA error ", status); }

void add_one(const at::Tensor &x) {
  check(launch_add_one(static_cast<float *>(x.data_ptr()), x.numel()));
}

void take(const at::Tensor &out, const at::Tensor &x, const at::Tensor &at) {
  check(
      launch_take(out.data_ptr<float>(), x.data_ptr<float>(), at.data_ptr<int64_t>(), at.numel()));
}

void remember(const at::Tensor &x) {
  remembered = x.data_ptr<float>();
  remembered_size = x.numel();
}

void add_one_to_remembered() { check(launch_add_one(remembered, remembered_size)); }

}  // namespace

TORCH_LIBRARY(planted, library) {
  library.def("add_one", add_one);
  library.def("take", take);
  library.def("remember", remember);
  library.def("add_one_to_remembered", add_one_to_remembered);
}

#endif
