// Memory for a C library that frees and allocates the same blocks for every input.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace stretto {

// Keeps freed blocks, and hands one out again when its size is asked for.
class Recycler {
 public:
  // The hooks of zlib and libbz2, whose `opaque` is the recycler. Null means out of memory.
  template <class Count>
  static void* allocate(void* recycler, Count items, Count item_size) noexcept {
    return static_cast<Recycler*>(recycler)->take(static_cast<std::size_t>(items) *
                                                  static_cast<std::size_t>(item_size));
  }
  static void release(void* recycler, void* memory) noexcept;

 private:
  struct Block {
    std::unique_ptr<std::byte[]> memory;
    std::size_t size;
    bool taken;
  };

  void* take(std::size_t size) noexcept;

  std::vector<Block> blocks_;
};

}  // namespace stretto
