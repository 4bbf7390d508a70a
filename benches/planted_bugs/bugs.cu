// Planted memory bugs in CUDA C++. The argument names one, and with none they are listed.
// The exit status is 0 unless CUDA reports an error.

#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

// 1,000 words end on a multiple of 16 bytes, and 1,001 are followed by padding.
constexpr int kEven = 1000;
constexpr int kOdd = 1001;
constexpr int kBlock = 256;

#define CHECK(call) check(static_cast<int>(call), #call)

void check(int status, const char *call) {
  if (status == 0) return;
  std::fprintf(stderr, "CUDA error %d from %s\n", status, call);
  std::exit(1);
}

void finish() {
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}

int blocks(int n) { return (n + kBlock - 1) / kBlock; }

#define ALLOCATE(type, name, count)                 \
  type *name = nullptr;                             \
  CHECK(cudaMalloc(&name, (count) * sizeof(type))); \
  CHECK(cudaMemset(name, 0, (count) * sizeof(type)))

template <typename... Pointers>
void release(Pointers... pointers) {
  finish();
  (CHECK(cudaFree(pointers)), ...);
}

__device__ int thread() { return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); }

template <typename T>
__global__ void fill(T *out, int n) {
  if (thread() < n) out[thread()] = 7;
}

__global__ void fill_inclusive(int *out, int n) {
  if (thread() <= n) out[thread()] = 7;
}

__global__ void fill_unchecked(int *out) { out[thread()] = 7; }

__global__ void fill_by_four(float *out, int n) {
  if (thread() * 4 < n) reinterpret_cast<float4 *>(out)[thread()] = make_float4(7, 7, 7, 7);
}

__global__ void fill_rows(char *image, size_t pitch, int width) {
  if (thread() < width) reinterpret_cast<int *>(image + blockIdx.y * pitch)[thread()] = 7;
}

__global__ void fill_diagonal(int *matrix, size_t stride) { matrix[thread() * (stride + 1)] = 7; }

__global__ void copy(int *out, const int *in, int n) {
  if (thread() < n) out[thread()] = in[thread()];
}

__global__ void forward_difference(int *out, const int *in, int n) {
  if (thread() < n) out[thread()] = in[thread() + 1] - in[thread()];
}

__global__ void backward_difference(int *out, const int *in, int n) {
  if (thread() < n) out[thread()] = in[thread()] - in[thread() - 1];
}

__global__ void shift_left(int *out, const int *in, int n) {
  if (thread() < n) out[thread() - 1] = in[thread()];
}

// The greatest sample belongs in the last bin, but gets the one after it.
__global__ void histogram(int *counts, int bins, int greatest) {
  if (thread() <= greatest) atomicAdd(&counts[thread() * bins / greatest], 1);
}

__global__ void reverse_in_tile(int *data, int n) {
  __shared__ int tile[250];
  tile[thread()] = data[thread()];
  __syncthreads();
  data[thread()] = tile[n - 1 - thread()];
}

__global__ void pick_from_window(int *data, int radius) {
  int window[9] = {};
  for (int i = 0; i <= 2 * radius + 1; ++i) window[i] = data[i];
  data[0] = window[data[0]];
}

__device__ int table[kEven];

__global__ void fill_table(int n) {
  if (thread() <= n) table[thread()] = 7;
}

struct Cell {
  int neighbours[8];
  int count;
};

__global__ void link_cell(Cell *cell) { cell->neighbours[thread()] = 7; }

void none() {
  ALLOCATE(int, in, kOdd);
  ALLOCATE(int, out, kOdd);
  fill<<<blocks(kOdd), kBlock>>>(in, kOdd);
  forward_difference<<<blocks(kOdd), kBlock>>>(out, in, kOdd - 1);
  release(in, out);
}

void load_one_past(int n) {
  ALLOCATE(int, in, n);
  ALLOCATE(int, out, n);
  forward_difference<<<blocks(n), kBlock>>>(out, in, n);
  release(in, out);
}

void store_one_past(int n) {
  ALLOCATE(int, out, n);
  fill_inclusive<<<blocks(n), kBlock>>>(out, n);
  release(out);
}

void load_before_start() {
  ALLOCATE(int, out, kEven);
  ALLOCATE(int, in, kEven);
  backward_difference<<<blocks(kEven), kBlock>>>(out, in, kEven);
  release(in, out);
}

void store_before_start() {
  ALLOCATE(int, in, kEven);
  ALLOCATE(int, out, kEven);
  shift_left<<<blocks(kEven), kBlock>>>(out, in, kEven);
  release(in, out);
}

void rounded_up_grid() {
  ALLOCATE(int, out, kEven);
  fill_unchecked<<<blocks(kEven), kBlock>>>(out);
  release(out);
}

void sizeof_wrong_type() {
  double *out = nullptr;
  CHECK(cudaMalloc(&out, kEven * sizeof(float)));
  fill<<<blocks(kEven), kBlock>>>(out, kEven);
  release(out);
}

void pitched_extra_row() {
  const int width = 100, height = 50, tile = 8;
  char *image = nullptr;
  size_t pitch = 0;
  CHECK(cudaMallocPitch(&image, &pitch, width * sizeof(int), height));
  fill_rows<<<dim3(1, (height + tile - 1) / tile * tile), kBlock>>>(image, pitch, width);
  release(image);
}

void float4_tail() {
  ALLOCATE(float, out, kOdd);
  fill_by_four<<<1, kBlock>>>(out, kOdd);
  release(out);
}

void histogram_last_bin() {
  ALLOCATE(int, counts, 64);
  histogram<<<1, kBlock>>>(counts, 64, 255);
  release(counts);
}

void stream_ordered_overrun() {
  int *out = nullptr;
  CHECK(cudaMallocAsync(&out, kEven * sizeof(int), cudaStreamPerThread));
  fill_inclusive<<<blocks(kEven), kBlock, 0, cudaStreamPerThread>>>(out, kEven);
  CHECK(cudaFreeAsync(out, cudaStreamPerThread));
  finish();
}

// Through the runtime, so that the link needs no driver.
template <typename Function>
Function *from_driver(const char *name) {
  void *function = nullptr;
  CHECK(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault));
  return reinterpret_cast<Function *>(function);
}

void driver_api_overrun() {
  CHECK(cudaSetDevice(0));
  CUdeviceptr out = 0;
  CHECK(from_driver<decltype(cuMemAlloc)>("cuMemAlloc")(&out, kEven * sizeof(int)));
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  fill_inclusive<<<blocks(kEven), kBlock>>>(reinterpret_cast<int *>(out), kEven);
  finish();
  CHECK(from_driver<decltype(cuMemFree)>("cuMemFree")(out));
}

// The product is m by n, but has room for m by k.
void cublas_small_output() {
  const int m = 64, n = 64, k = 48;
  const float one = 1, zero = 0;
  ALLOCATE(float, a, size_t{m} * k);
  ALLOCATE(float, b, size_t{k} * n);
  ALLOCATE(float, c, size_t{m} * k);
  cublasHandle_t handle = nullptr;
  CHECK(cublasCreate(&handle));
  CHECK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &zero, c, m));
  release(a, b, c);
  CHECK(cublasDestroy(handle));
}

void memcpy_past_end() {
  const std::vector<int> host(kOdd + 1, 7);
  ALLOCATE(int, out, kOdd);
  CHECK(cudaMemcpy(out, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice));
  release(out);
}

void memset_past_end() {
  ALLOCATE(int, out, kEven);
  CHECK(cudaMemset(out, 0, kEven * sizeof(int *)));
  release(out);
}

void load_after_free() {
  ALLOCATE(int, out, kEven);
  ALLOCATE(int, in, kEven);
  release(in);
  copy<<<blocks(kEven), kBlock>>>(out, in, kEven);
  release(out);
}

void store_after_free() {
  ALLOCATE(int, in, kEven);
  ALLOCATE(int, out, kEven);
  release(out);
  copy<<<blocks(kEven), kBlock>>>(out, in, kEven);
  release(in);
}

void store_after_free_and_reuse() {
  ALLOCATE(int, in, kEven);
  ALLOCATE(int, stale, kEven);
  release(stale);
  ALLOCATE(int, fresh, kEven);
  copy<<<blocks(kEven), kBlock>>>(stale, in, kEven);
  release(in, fresh);
}

void store_after_async_free() {
  int *out = nullptr;
  CHECK(cudaMallocAsync(&out, kEven * sizeof(int), cudaStreamPerThread));
  CHECK(cudaFreeAsync(out, cudaStreamPerThread));
  fill<<<blocks(kEven), kBlock, 0, cudaStreamPerThread>>>(out, kEven);
  finish();
}

void double_free() {
  ALLOCATE(int, data, kEven);
  CHECK(cudaFree(data));
  CHECK(cudaFree(data));
}

// A stride in bytes, where elements were meant, leaps over whatever follows the allocation.
void stride_into_other_allocation() {
  const size_t width = 3 << 20, rows = 2;
  ALLOCATE(int, before, 2 * rows * width);
  ALLOCATE(int, matrix, rows *width);
  ALLOCATE(int, after, 2 * rows * width);
  fill_diagonal<<<1, rows>>>(matrix, width * sizeof(int));
  release(before, matrix, after);
}

void shared_array_overrun() {
  ALLOCATE(int, data, kBlock);
  reverse_in_tile<<<1, kBlock>>>(data, kBlock);
  release(data);
}

void local_array_overrun() {
  ALLOCATE(int, data, kEven);
  pick_from_window<<<1, 1>>>(data, 4);
  release(data);
}

void device_array_overrun() {
  fill_table<<<blocks(kEven), kBlock>>>(kEven);
  finish();
}

void field_into_next_field() {
  ALLOCATE(Cell, cell, 1);
  link_cell<<<1, 9>>>(cell);
  release(cell);
}

void sub_buffer_into_next() {
  ALLOCATE(int, workspace, size_t{2} * kEven);
  int *keys = workspace, *values = workspace + kEven;
  fill<<<blocks(kEven), kBlock>>>(values, kEven);
  fill_inclusive<<<blocks(kEven), kBlock>>>(keys, kEven);
  release(workspace);
}

void load_past_end() { load_one_past(kEven); }
void store_past_end() { store_one_past(kEven); }
void load_from_padding() { load_one_past(kOdd); }
void store_into_padding() { store_one_past(kOdd); }

#define BUG(name) {#name, name}

constexpr struct {
  const char *name;
  void (*run)();
} kBugs[] = {
    BUG(none),
    BUG(load_past_end),
    BUG(store_past_end),
    BUG(load_from_padding),
    BUG(store_into_padding),
    BUG(load_before_start),
    BUG(store_before_start),
    BUG(rounded_up_grid),
    BUG(sizeof_wrong_type),
    BUG(pitched_extra_row),
    BUG(float4_tail),
    BUG(histogram_last_bin),
    BUG(stream_ordered_overrun),
    BUG(driver_api_overrun),
    BUG(cublas_small_output),
    BUG(memcpy_past_end),
    BUG(memset_past_end),
    BUG(load_after_free),
    BUG(store_after_free),
    BUG(store_after_free_and_reuse),
    BUG(store_after_async_free),
    BUG(double_free),
    BUG(stride_into_other_allocation),
    BUG(shared_array_overrun),
    BUG(local_array_overrun),
    BUG(device_array_overrun),
    BUG(field_into_next_field),
    BUG(sub_buffer_into_next),
};

}  // namespace

int main(int argc, char **argv) {
  for (const auto &bug : kBugs) {
    if (argc == 1) {
      std::puts(bug.name);
    } else if (std::strcmp(argv[1], bug.name) == 0) {
      bug.run();
      return 0;
    }
  }
  if (argc == 1) return 0;
  std::fprintf(stderr, "no bug is named %s\n", argv[1]);
  return 2;
}
