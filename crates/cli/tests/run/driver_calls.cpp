// A program that does not use cukit, and runs the scenario that argv[1] names, on a GPU or on the
// mock driver. It gets its entry points as the runtime does. It prints what its calls return, and
// ends by _exit(0) whatever they were.
//
// The tests find the line of a launch by the comment that ends it.

#include <cuda.h>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <thread>

namespace {

// The kernels have the names and the parameters of those in faults.cu, whose dumps the mock gives.
constexpr char kPtx[] = R"(.version 7.0
.target sm_75
.address_size 64
.visible .entry _Z10last_storePfx(.param .u64 x, .param .u64 index) {
  .reg .u64 %at, %index;
  ld.param.u64 %at, [x]; ld.param.u64 %index, [index]; mad.lo.u64 %at, %index, 4, %at;
  st.global.u32 [%at], 1;
}
.visible .entry _Z8bad_loadPfx(.param .u64 x, .param .u64 index) {
  .reg .u64 %x, %at; .reg .u32 %value;
  ld.param.u64 %x, [x]; ld.param.u64 %at, [index]; mad.lo.u64 %at, %at, 4, %x;
  ld.volatile.global.u32 %value, [%at]; st.global.u32 [%x], %value;
}
.visible .entry _Z8spinningPfx(.param .u64 flag, .param .u64 unused) {
  .reg .u64 %flag; .reg .u32 %value; .reg .pred %is_unset;
  ld.param.u64 %flag, [flag];
again:
  ld.volatile.global.u32 %value, [%flag]; setp.eq.u32 %is_unset, %value, 0;
  @%is_unset bra again;
})";

constexpr long long kFar = 1LL << 38;
constexpr long long kFlag = 1000;

void *entry_point(const char *name, cuuint64_t flags) {
  static void *const driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver) _exit(77);
  static const auto find =
      reinterpret_cast<decltype(&cuGetProcAddress)>(dlsym(driver, "cuGetProcAddress_v2"));
  void *function = nullptr;
  if (find(name, &function, 12000, flags, nullptr) != CUDA_SUCCESS) abort();
  return function;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a function's name.
#define CU(name) reinterpret_cast<decltype(&name)>(entry_point(#name, 0))
#define PER_THREAD(name) reinterpret_cast<decltype(&name)>(entry_point(#name, 2))
// NOLINTEND(bugprone-macro-parentheses)

void say(const char *what, long long value) { printf("%s %lld\n", what, value); }

// A volatile result keeps the compiler from making a call a jump, which leaves no frame.
thread_local volatile CUresult last_status;

struct Gpu {
  CUcontext context{};
  CUmodule module{};
  CUfunction load{}, spin{}, store{};
  CUstream stream{}, other{};
  CUevent event{};
  CUdeviceptr x{};
  float host{};

  explicit Gpu(int device) {
    if (CU(cuDevicePrimaryCtxRetain)(&context, device) != CUDA_SUCCESS) _exit(77);
    CU(cuCtxPushCurrent)(context);
    CU(cuModuleLoadData)(&module, kPtx);
    CU(cuModuleGetFunction)(&load, module, "_Z8bad_loadPfx");
    CU(cuModuleGetFunction)(&spin, module, "_Z8spinningPfx");
    CU(cuModuleGetFunction)(&store, module, "_Z10last_storePfx");
    CU(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING);
    CU(cuStreamCreate)(&other, CU_STREAM_NON_BLOCKING);
    CU(cuEventCreate)(&event, 0);
    last_status = CU(cuMemAlloc)(&x, 4096);  // the allocation
  }
};

[[gnu::noinline]] CUresult launch(CUfunction kernel, CUdeviceptr x, long long index,
                                  CUstream stream,
                                  decltype(&cuLaunchKernel) how = CU(cuLaunchKernel)) {
  void *arguments[] = {&x, &index};
  return how(kernel, 4, 1, 1, 64, 1, 1, 0, stream, arguments, nullptr);  // innermost
}

#define LAUNCH(...) static_cast<void>(last_status = launch(__VA_ARGS__))

[[gnu::noinline]] void bad_store(Gpu &gpu, CUstream stream) {
  LAUNCH(gpu.store, gpu.x, kFar, stream);  // the bad store
}

CUresult when_ready(const std::function<CUresult()> &query) {
  CUresult status = query();
  while (status == CUDA_ERROR_NOT_READY) status = query();
  return status;
}

alignas(4096) volatile int flag[1024];

CUdeviceptr mapped_flag() {
  CUdeviceptr mapped = 0;
  CU(cuMemHostRegister)(const_cast<int *>(flag), sizeof flag, CU_MEMHOSTREGISTER_DEVICEMAP);
  CU(cuMemHostGetDevicePointer)(&mapped, const_cast<int *>(flag), 0);
  return mapped;
}

// Starts a kernel that runs until the flag is set.
void spin(Gpu &gpu, CUstream stream) {
  LAUNCH(gpu.spin, mapped_flag(), kFlag, stream);  // the endless kernel
}

// There is no context for a later call.
CUresult reset() {
  say("reset", CU(cuDevicePrimaryCtxReset)(0));
  fflush(stdout);
  _exit(0);
}

CUgraphExec capture(Gpu &gpu, long long index) {
  CUgraph graph{};
  CUgraphExec instance{};
  size_t nodes = 0;
  CU(cuStreamBeginCapture)(gpu.stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
  LAUNCH(gpu.load, gpu.x, 0, gpu.stream);
  LAUNCH(gpu.load, gpu.x, index, gpu.stream);  // the capture
  CU(cuStreamEndCapture)(gpu.stream, &graph);
  CU(cuGraphGetNodes)(graph, nullptr, &nodes);
  say("nodes", static_cast<long long>(nodes));
  CU(cuGraphInstantiateWithFlags)(&instance, graph, 0);
  return instance;
}

// Each gives the status of its first call that waits.
using Scenarios = std::map<std::string, CUresult (*)(Gpu &)>;

Scenarios ways_to_wait() {
  // clang-format off
  return {
    {"context", [](Gpu &gpu) { bad_store(gpu, gpu.stream); return CU(cuCtxSynchronize)(); }},
    {"stream", [](Gpu &gpu) { bad_store(gpu, gpu.stream); return CU(cuStreamSynchronize)(gpu.stream); }},
    {"copy", [](Gpu &gpu) { bad_store(gpu, nullptr); return CU(cuMemcpyDtoH)(&gpu.host, gpu.x, 4); }},
    {"pageable", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      return CU(cuMemcpyDtoHAsync)(&gpu.host, gpu.x, 4, gpu.stream);
    }},
    {"query", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      return when_ready([&] { return CU(cuStreamQuery)(gpu.stream); });
    }},
    {"event", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      CU(cuEventRecord)(gpu.event, gpu.stream);
      return CU(cuEventSynchronize)(gpu.event);
    }},
    {"event_query", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      CU(cuEventRecord)(gpu.event, gpu.stream);
      return when_ready([&] { return CU(cuEventQuery)(gpu.event); });
    }},
    {"other_stream", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      CU(cuEventRecord)(gpu.event, gpu.stream);
      CU(cuStreamWaitEvent)(gpu.other, gpu.event, 0);
      return CU(cuStreamSynchronize)(gpu.other);
    }},
    {"destroyed_stream", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      CU(cuStreamDestroy)(gpu.stream);
      return CU(cuCtxSynchronize)();
    }},
    {"other_thread", [](Gpu &gpu) {
      std::thread([&] { CU(cuCtxPushCurrent)(gpu.context); bad_store(gpu, gpu.stream); }).join();
      return CU(cuStreamSynchronize)(gpu.stream);
    }},
    {"host_function", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      CU(cuLaunchHostFunc)(gpu.stream, [](void *) { puts("the host function ran"); }, nullptr);
      return CU(cuStreamSynchronize)(gpu.stream);
    }},
    {"callback", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      // The driver may never call it.
      const auto callback = [](CUstream, CUresult status, void *) { if (status != CUDA_ERROR_ILLEGAL_ADDRESS) say("callback", status); };
      CU(cuStreamAddCallback)(gpu.stream, callback, nullptr, 0);
      return CU(cuStreamSynchronize)(gpu.stream);
    }},
    {"freed_twice", [](Gpu &gpu) {
      last_status = CU(cuMemFree)(gpu.x);  // the first free
      last_status = CU(cuMemFree)(gpu.x);  // the second free
      return CUDA_SUCCESS;
    }},
    {"exit", [](Gpu &gpu) -> CUresult { bad_store(gpu, gpu.stream); say("wait", CU(cuCtxSynchronize)()); exit(0); }},
    {"reset", [](Gpu &gpu) { bad_store(gpu, gpu.stream); return reset(); }},
    {"reset_after_destroy", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      CU(cuStreamDestroy)(gpu.stream);
      return reset();
    }},
    {"legacy_query", [](Gpu &gpu) {
      CU(cuStreamCreate)(&gpu.stream, CU_STREAM_DEFAULT);
      bad_store(gpu, gpu.stream);
      return when_ready([] { return CU(cuStreamQuery)(nullptr); });
    }},
    {"two_devices", [](Gpu &gpu) {
      bad_store(gpu, gpu.stream);
      Gpu second(1);
      LAUNCH(second.store, second.x, 0, second.stream);
      const CUresult status = CU(cuStreamSynchronize)(gpu.stream);
      say("second", CU(cuStreamSynchronize)(second.stream));
      CU(cuCtxPushCurrent)(gpu.context);
      return status;
    }},
  };
  // clang-format on
}

CUresult per_thread(Gpu &gpu) {
  LAUNCH(gpu.store, gpu.x, kFar, nullptr, PER_THREAD(cuLaunchKernel));  // per thread
  return PER_THREAD(cuMemcpyDtoH)(&gpu.host, gpu.x, 4);
}

CUresult extended(Gpu &gpu) {
  long long index = kFar;
  void *arguments[] = {&gpu.x, &index};
  const CUlaunchConfig config{4, 1, 1, 64, 1, 1, 0, gpu.stream, nullptr, 0};
  CU(cuLaunchKernelEx)(&config, gpu.load, arguments, nullptr);  // extended
  return CU(cuCtxSynchronize)();
}

CUresult three_loads(Gpu &gpu) {
  LAUNCH(gpu.load, gpu.x, 0, gpu.stream);
  LAUNCH(gpu.load, gpu.x, kFar, gpu.stream);  // the bad load
  LAUNCH(gpu.load, gpu.x, 1, gpu.stream);
  return CU(cuCtxSynchronize)();
}

CUresult two_stores(Gpu &gpu) {
  LAUNCH(gpu.store, gpu.x, 0, gpu.stream);  // a good store
  bad_store(gpu, gpu.stream);
  return CU(cuCtxSynchronize)();
}

CUresult graph(Gpu &gpu) {
  LAUNCH(gpu.load, gpu.x, 0, gpu.stream);
  CUgraphExec instance = capture(gpu, kFar);
  CU(cuGraphLaunch)(instance, gpu.stream);  // the graph
  return CU(cuCtxSynchronize)();
}

CUresult never_waiting(Gpu &gpu) {
  LAUNCH(gpu.load, gpu.x, kFar, gpu.stream);  // the first of many
  for (int i = 0; i < 1000000 && last_status == CUDA_SUCCESS; i++)
    LAUNCH(gpu.load, gpu.x, 0, gpu.stream);
  return last_status;
}

CUresult reloaded(Gpu &gpu) {
  CUresult status = CUDA_SUCCESS;
  for (const char *name : {"_Z10last_storePfx", "_Z8bad_loadPfx"}) {
    CU(cuModuleLoadData)(&gpu.module, kPtx);
    CU(cuModuleGetFunction)(&gpu.load, gpu.module, name);
    LAUNCH(gpu.load, gpu.x, name[2] == '8' ? kFar : 0, gpu.stream);  // reloaded
    status = CU(cuCtxSynchronize)();
    CU(cuModuleUnload)(gpu.module);
  }
  return status;
}

// No call here may fail, hang or be refused. A kernel waits for the host throughout.
CUresult correct(Gpu &gpu) {
  LAUNCH(gpu.load, gpu.x, 0, gpu.stream);
  spin(gpu, gpu.other);
  say("graph", CU(cuGraphLaunch)(capture(gpu, 0), gpu.stream));
  CU(cuLaunchHostFunc)(gpu.stream, [](void *) { puts("the host function ran"); }, nullptr);
  say("stream", CU(cuStreamSynchronize)(gpu.stream));
  say("copy", CU(cuMemcpyDtoH)(&gpu.host, gpu.x, 4));
  say("busy", CU(cuStreamQuery)(gpu.other));
  CU(cuDevicePrimaryCtxRetain)(&gpu.context, 0);
  say("release", CU(cuDevicePrimaryCtxRelease)(0));
  flag[0] = 1;
  say("other", CU(cuStreamSynchronize)(gpu.other));
  LAUNCH(gpu.store, gpu.x, 0, gpu.stream);
  usleep(100000);
  say("ready", CU(cuStreamQuery)(gpu.stream));
  fflush(stdout);
  if (fork() == 0) _exit(0);
  wait(nullptr);
  return CU(cuCtxSynchronize)();
}

CUresult gated(Gpu &gpu) {
  const CUdeviceptr gate = mapped_flag();
  CU(cuStreamCreate)(&gpu.stream, CU_STREAM_DEFAULT);
  CU(cuStreamCreate)(&gpu.other, CU_STREAM_DEFAULT);
  LAUNCH(gpu.store, gpu.x, 0, nullptr);
  CU(cuStreamWaitValue32)(gpu.other, gate, 1, CU_STREAM_WAIT_VALUE_GEQ);
  LAUNCH(gpu.store, gpu.x, 0, gpu.stream);
  const CUresult status = CU(cuStreamSynchronize)(gpu.stream);
  flag[0] = 1;
  return status;
}

// One stream is held up, while another has more launches than the shim's ring.
CUresult pushed_out(Gpu &gpu) {
  CU(cuStreamWaitValue32)(gpu.stream, mapped_flag(), 1, CU_STREAM_WAIT_VALUE_GEQ);
  bad_store(gpu, gpu.stream);
  for (int i = 0; i < 9000; i++) LAUNCH(gpu.store, gpu.x, 0, gpu.other);  // one of many
  flag[0] = 1;
  return CU(cuCtxSynchronize)();
}

CUresult hang(Gpu &gpu) {
  spin(gpu, gpu.other);
  pause();
  return CUDA_SUCCESS;
}

CUresult host_hang(Gpu &) {
  pause();
  return CUDA_SUCCESS;
}

}  // namespace

int main(int argc, char **argv) {
  Scenarios scenarios = ways_to_wait();
  scenarios.insert({{"per_thread", per_thread},
                    {"extended", extended},
                    {"three_loads", three_loads},
                    {"two_stores", two_stores},
                    {"graph", graph},
                    {"never_waiting", never_waiting},
                    {"reloaded", reloaded},
                    {"correct", correct},
                    {"gated", gated},
                    {"pushed_out", pushed_out},
                    {"hang", hang},
                    {"host_hang", host_hang}});
  if (argc != 2 || scenarios.count(argv[1]) == 0) return 2;
  if (CU(cuInit)(0) != CUDA_SUCCESS) return 77;
  Gpu gpu(0);
  LAUNCH(gpu.store, gpu.x, 0, gpu.stream);  // the first launch
  CU(cuCtxSynchronize)();
  say("first", scenarios[argv[1]](gpu));
  CUdeviceptr more = 0;
  say("later", CU(cuMemAlloc)(&more, 4));
  fflush(stdout);
  _exit(0);
}
