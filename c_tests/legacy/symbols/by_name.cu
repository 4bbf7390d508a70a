// cudaMemcpyToSymbol and the other functions on symbols, given a device variable's name as a
// string.

// Xlib defines this macro, and programs with a window include it first.
#define Status int

#include <string>

#include "../support.cuh"
#include "other_files.h"

__constant__ int table[4];
static __device__ int total;
__constant__ char letters[4];
__device__ const char greeting[] = "hello";
__device__ const char looks_like_a_name[] = "table";
__device__ char *buffer;
__device__ const char *message;
static __device__ int namesake[2];

static __global__ void add_up(int index) {
  total += table[1] + table[2] + letters[index] + greeting[index];
  namesake[index] += looks_like_a_name[index] + namesake[0];
}

TEST(copies_by_name) {
  const int values[] = {10, 20};
  EXPECT_OK(cudaMemcpyToSymbol("table", values, sizeof(int), sizeof(int)));
  EXPECT_OK(cudaMemcpyToSymbolAsync("table", values + 1, sizeof(int), 2 * sizeof(int)));
  EXPECT_OK(cudaMemcpyToSymbol(letters, "abc", 4));
  add_up<<<1, 1>>>(1);
  int results[2] = {};
  EXPECT_OK(cudaMemcpyFromSymbolAsync(results, "total", sizeof(int)));
  EXPECT_OK(cudaMemcpyFromSymbol(results + 1, "total", sizeof(int)));
  EXPECT_EQ(results[0], 30 + 'b' + 'e');
  EXPECT_EQ(results[1], 30 + 'b' + 'e');
}

TEST(address_and_size_by_name) {
  void *by_name = nullptr;
  void *by_symbol = nullptr;
  size_t size = 0;
  EXPECT_OK(cudaGetSymbolAddress(&by_name, "table"));
  EXPECT_OK(cudaGetSymbolAddress(&by_symbol, table));
  EXPECT_OK(cudaGetSymbolSize(&size, "table"));
  EXPECT(by_name == by_symbol);
  EXPECT_EQ(size, sizeof table);
}

TEST(an_array_of_const_char_is_still_a_symbol) {
  char text[sizeof greeting] = "";
  EXPECT_OK(cudaMemcpyFromSymbol(text, greeting, sizeof text));
  EXPECT_TEXT(text, "hello");
  EXPECT_OK(cudaGetLastError());
}

template <class Name>
static size_t size_of(const Name &name) {
  size_t size = 0;
  EXPECT_OK(cudaGetSymbolSize(&size, name));
  EXPECT_OK(cudaGetLastError());
  return size;
}

TEST(a_name_may_be_any_kind_of_text) {
  char array[32] = "table";
  char *pointer = array;
  const char *constant = "table";
  const std::string text = "table";
  const int values[] = {1, 2, 3, 4};
  int results[4] = {};
  EXPECT_OK(cudaMemcpyToSymbol(array, values, sizeof(int)));
  EXPECT_OK(cudaMemcpyToSymbol(pointer, values + 1, sizeof(int), sizeof(int)));
  EXPECT_OK(cudaMemcpyToSymbol(constant, values + 2, sizeof(int), 2 * sizeof(int)));
  EXPECT_OK(cudaMemcpyToSymbolAsync(text.c_str(), values + 3, sizeof(int), 3 * sizeof(int)));
  EXPECT_OK(cudaMemcpyFromSymbol(results, constant, sizeof results));
  EXPECT(std::memcmp(results, values, sizeof values) == 0);
  EXPECT_EQ(size_of(reinterpret_cast<const char *>(&table)), sizeof table);
}

TEST(the_calling_file_wins_and_then_a_unique_name) {
  size_t size = 0;
  EXPECT_EQ(size_of("namesake"), 2 * sizeof(int));
  EXPECT_EQ(size_of("elsewhere"), 3 * sizeof(int));
  EXPECT_OK(size_from_silent_file(&size, "namesake"));
  EXPECT_EQ(size, 5 * sizeof(int));
  EXPECT_OK(size_from_host_file(&size, "table"));
  EXPECT_EQ(size, sizeof table);
}

template <class Pointer>
static void set_host_copy(Pointer *variable, Pointer value) {
  *variable = value;
}

TEST(a_pointer_to_char_is_still_a_symbol) {
  const DeviceVector<char> memory(1);
  const size_t wanted = reinterpret_cast<size_t>(memory.data());
  // A program may keep anything in the host's copy, even another variable's name.
  unlisted_pointer() = memory.data();
  set_host_copy(&buffer, memory.data());
  set_host_copy<const char *>(&message, "table");
  size_t results[3] = {};
  EXPECT_OK(cudaMemcpyToSymbol(buffer, &wanted, sizeof wanted));
  EXPECT_OK(cudaMemcpyToSymbol(message, &wanted, sizeof wanted));
  EXPECT_OK(cudaMemcpyToSymbol(unlisted_pointer(), &wanted, sizeof wanted));
  EXPECT_OK(cudaMemcpyFromSymbol(&results[0], "buffer", sizeof wanted));
  EXPECT_OK(cudaMemcpyFromSymbol(&results[1], "message", sizeof wanted));
  EXPECT_OK(cudaMemcpyFromSymbol(&results[2], unlisted_pointer(), sizeof wanted));
  for (const size_t result : results) EXPECT_EQ(result, wanted);
  EXPECT_EQ(size_of(looks_like_a_name), sizeof "table");
  EXPECT_EQ(size_of(unlisted_array()), 8);
}

TEST(a_pending_error_survives) {
  const char *name = "table";
  size_t size = 0;
  EXPECT_EQ(cudaSetDevice(-1), cudaErrorInvalidDevice);
  EXPECT_OK(cudaGetSymbolSize(&size, "table"));
  EXPECT_OK(cudaGetSymbolSize(&size, name));
  EXPECT_OK(cudaGetSymbolSize(&size, buffer));
  EXPECT_OK(cudaGetSymbolSize(&size, unlisted_pointer()));
  EXPECT_OK(cudaGetSymbolSize(&size, unlisted_array()));
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
}

TEST(a_pointer_to_device_memory_is_refused_unread) {
  const DeviceVector<char> memory(1);
  EXPECT_EQ(cudaMemcpyToSymbol(memory.data(), "", 1), cudaErrorInvalidSymbol);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidSymbol);
}

TEST(the_other_files_share_the_properties) {
  cudaDeviceProp device;
  EXPECT_OK(cudaGetDeviceProperties(&device, 0));
  EXPECT(device.clockRate > 0);
  EXPECT_EQ(clock_rate_in_silent_file(), device.clockRate);
  EXPECT_EQ(major_without_cukit(device), device.major);
}

TEST(asking_for_properties_reaches_the_runtime) {
  cudaDeviceProp device;
  const cudaError_t status = cudaGetDeviceProperties(&device, 1 << 20);
  EXPECT(status != cudaSuccess);
  EXPECT_EQ(cudaGetLastError(), status);
}

PROCESS_TEST(wrong_name_or_size_is_reported) {
  const test_outcome outcome = test_capture([] {
    const int values[5] = {};
    EXPECT_EQ(cudaMemcpyToSymbol("tabel", values, sizeof(int)), cudaErrorInvalidSymbol);
    EXPECT_EQ(cudaMemcpyToSymbol("table", values, sizeof values), cudaErrorInvalidValue);
    size_t size = 0;
    EXPECT_EQ(size_from_host_file(&size, "namesake"), cudaErrorInvalidSymbol);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidSymbol);
  });
  EXPECT_CONTAINS(outcome.err, "namesake: several other files use this name");
  EXPECT_CONTAINS(outcome.err, "tabel: no global device variable");
  EXPECT_CONTAINS(outcome.err, "runs past its end");
}
