// A hash table that numbers its keys in order of arrival, and can forget the latest ones.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace stretto::symbols {

using Id = std::uint32_t;
constexpr Id no_id = ~Id{0};

// Zero is not a key.
class IdTable {
  struct Slot {
    std::uint64_t key = 0;
    Id id = no_id;
  };

 public:
  // Adds keys. It holds the table's state by value, so that a loop keeps that in registers.
  class Writer {
   public:
    explicit Writer(IdTable& table)
        : table_(table),
          slots_(table.slots_.data()),
          places_(table.places_.data()),
          shift_(table.shift_),
          size_(table.size_) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { table_.size_ = size_; }

    Id size() const { return size_; }

    // Whether a key is new is unpredictable, so nothing branches on it.
    Id insert(std::uint64_t key) {
      const std::size_t place = probe(slots_, shift_, key);
      const Id id = std::min(slots_[place].id, size_);
      slots_[place] = {key, id};
      places_[size_] = static_cast<Id>(place);
      size_ += id == size_ ? 1 : 0;
      return id;
    }

   private:
    IdTable& table_;
    Slot* slots_;
    Id* places_;
    int shift_;
    Id size_;
  };

  IdTable() { resize(2048); }

  Id size() const { return size_; }
  std::uint64_t key(Id id) const { return slots_[places_[id]].key; }

  // Gives no_id for an absent key.
  Id find(std::uint64_t key) const { return slots_[probe(slots_.data(), shift_, key)].id; }

  // For at most this many new keys. Use the table only through the writer while that lives.
  Writer writer(std::size_t room) {
    if (size_ + room >= places_.size()) resize(std::bit_ceil(4 * (size_ + room)));
    return Writer(*this);
  }

  void truncate(Id size) {
    for (Id id = size, end = size_; id < end; ++id) slots_[places_[id]] = {};
    size_ = size;
  }

 private:
  static std::size_t probe(const Slot* slots, int shift, std::uint64_t key) {
    std::size_t place = (key * 0x9e3779b97f4a7c15) >> shift;
    // One test for both a match and an empty slot.
    while (std::min(slots[place].key ^ key, slots[place].key) != 0) [[unlikely]] {
      place = (place + 1) & (~std::uint64_t{0} >> shift);
    }
    return place;
  }

  [[gnu::noinline]] void resize(std::size_t slot_count) {
    std::vector<Slot> old(slot_count);
    places_.resize(slot_count / 2);
    old.swap(slots_);
    shift_ = 64 - std::countr_zero(slot_count);
    for (Id id = 0; id < size_; ++id) {
      const Slot slot = old[places_[id]];
      places_[id] = static_cast<Id>(probe(slots_.data(), shift_, slot.key));
      slots_[places_[id]] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::vector<Id> places_;
  int shift_ = 0;
  Id size_ = 0;
};

// The key of an edge in a trie or an automaton. The node may be no_id.
constexpr std::uint64_t edge_key(Id node, Id symbol) {
  return (std::uint64_t{symbol} + 1) << 32 | node;
}

// Room for `size` items in a buffer that never shrinks, and so is never cleared twice.
template <class T>
T* room_in(std::vector<T>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

}  // namespace stretto::symbols
