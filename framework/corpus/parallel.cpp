#include "corpus/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <mutex>

#include "plugin/signals.hpp"

namespace stretto::host {
namespace {

struct Pool {
  std::size_t size;
  tbb::global_control limit;
  tbb::task_arena arena;

  explicit Pool(std::size_t threads)
      : size(threads != 0 ? threads : static_cast<std::size_t>(tbb::info::default_concurrency())),
        limit(tbb::global_control::max_allowed_parallelism, size),
        arena(static_cast<int>(size)) {}
};

std::unique_ptr<Pool> current_pool;

Pool& pool() {
  if (!current_pool) set_thread_count(0);
  return *current_pool;
}

}  // namespace

void set_thread_count(std::size_t count) {
  current_pool.reset();
  current_pool = std::make_unique<Pool>(count);
}

std::size_t thread_count() { return pool().size; }

std::size_t thread_index() {
  return static_cast<std::size_t>(std::max(0, tbb::this_task_arena::current_thread_index()));
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Items go out in order from one counter. The mutex orders each thread's work after the start and
  // before the return, in a way that ThreadSanitizer can see through an uninstrumented oneTBB.
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t failed = count;
  std::exception_ptr failure;
  const auto drain = [&](std::size_t /*thread*/) {
    { const std::lock_guard started(mutex); }
    for (std::size_t item = next++; item < count; item = next++) {
      try {
        stop_if_interrupted();
        work(item);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        if (item < failed) failure = std::current_exception();
        failed = std::min(failed, item);
      }
    }
    const std::lock_guard finished(mutex);
  };
  const std::size_t threads = std::min(count, thread_count());
  { const std::lock_guard starting(mutex); }
  if (threads <= 1) {
    drain(0);
  } else {
    pool().arena.execute([&] {
      tbb::this_task_arena::isolate(
          [&] { tbb::parallel_for(std::size_t{0}, threads, drain, tbb::simple_partitioner()); });
    });
  }
  const std::lock_guard lock(mutex);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace stretto::host
