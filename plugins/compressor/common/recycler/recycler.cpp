#include "compressor/common/recycler/recycler.hpp"

namespace stretto {

void Recycler::release(void* recycler, void* memory) noexcept {
  for (Block& block : static_cast<Recycler*>(recycler)->blocks_) {
    if (block.memory.get() == memory) block.taken = false;
  }
}

void* Recycler::take(std::size_t size) noexcept try {
  for (Block& block : blocks_) {
    if (!block.taken && block.size == size) {
      block.taken = true;
      return block.memory.get();
    }
  }
  blocks_.push_back({std::make_unique_for_overwrite<std::byte[]>(size), size, true});
  return blocks_.back().memory.get();
} catch (const std::bad_alloc&) {
  return nullptr;
}

}  // namespace stretto
