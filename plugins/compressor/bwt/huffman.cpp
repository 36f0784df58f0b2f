#include "compressor/bwt/huffman.hpp"

#include <numeric>
#include <unordered_map>

namespace stretto::symbols {
namespace {

// Each index's code word behind a leading 1. Words count upwards, by length and then by index.
std::vector<std::uint64_t> canonical_words(Symbols lengths) {
  std::vector<Id> order(lengths.size());
  std::iota(order.begin(), order.end(), Id{0});
  std::ranges::sort(order, {}, [&](Id index) { return std::pair(lengths[index], index); });
  std::vector<std::uint64_t> words(lengths.size());
  std::uint64_t word = 1;
  Id length = 0;
  for (const Id index : order) {
    word <<= lengths[index] - length;
    length = lengths[index];
    if (word >> length != 1) throw Error("no prefix code has the encoding's lengths");
    words[index] = word++;
  }
  return words;
}

}  // namespace

void HuffmanCode::fit(Symbols indices, std::size_t alphabet_size) {
  nodes_.clear();
  for (Id index = 0; index < alphabet_size; ++index) nodes_.push_back({0, index, no_id, 0});
  for (const Id index : indices) ++nodes_[index].weight;
  std::ranges::sort(nodes_, {},
                    [](const Node& node) { return std::pair(node.weight, node.index); });

  // Subtrees are made in order of weight, so the lightest node heads one of two queues.
  std::size_t leaf = 0;
  std::size_t subtree = alphabet_size;
  const auto take_lightest = [&] {
    const bool is_leaf = leaf < alphabet_size && (subtree == nodes_.size() ||
                                                  nodes_[leaf].weight <= nodes_[subtree].weight);
    Node& node = nodes_[is_leaf ? leaf++ : subtree++];
    node.parent = static_cast<Id>(nodes_.size());
    return node.weight;
  };
  while (nodes_.size() + 1 < 2 * alphabet_size) {
    const std::size_t lighter = take_lightest();
    nodes_.push_back({lighter + take_lightest(), no_id, no_id, 0});
  }

  lengths_.resize(alphabet_size);
  total_bits_ = 0;
  for (std::size_t i = nodes_.size(); i-- > 0;) {
    Node& node = nodes_[i];
    if (node.parent != no_id) node.depth = nodes_[node.parent].depth + 1;
    if (node.index == no_id) continue;
    lengths_[node.index] = std::max(node.depth, Id{1});
    total_bits_ += node.weight * lengths_[node.index];
  }
}

std::string huffman_bits(Symbols lengths, Symbols indices) {
  const std::vector<std::uint64_t> words = canonical_words(lengths);
  std::string bits;
  for (const Id index : indices) {
    for (Id bit = lengths[index]; bit-- > 0;) bits += (words[index] >> bit & 1) != 0 ? '1' : '0';
  }
  return bits;
}

std::vector<Id> read_huffman_bits(Symbols lengths, Scanner& scanner) {
  std::unordered_map<std::uint64_t, Id> index_of;
  Id next_index = 0;
  for (const std::uint64_t word : canonical_words(lengths)) index_of[word] = next_index++;
  std::vector<Id> indices;
  for (std::uint64_t word = 1; word != 1 || !scanner.at_end();) {
    const bool is_one = scanner.accept("1");
    if (!is_one && !scanner.accept("0")) scanner.fail("expected a bit");
    word = 2 * word + (is_one ? 1 : 0);
    if (word >> overlong_code_word != 0) scanner.fail("these bits are not a code word");
    if (const auto found = index_of.find(word); found != index_of.end()) {
      indices.push_back(found->second);
      word = 1;
    }
  }
  return indices;
}

}  // namespace stretto::symbols
