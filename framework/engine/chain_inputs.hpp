// A corpus as one chain's compressor sees it.
#pragma once

#include <string>
#include <vector>

#include "corpus/corpus.hpp"
#include "plugin/compressor.hpp"
#include "plugin/input_buffer.hpp"

namespace stretto::host {

// It is immutable, and borrows the chain and the corpus.
class ChainInputs {
 public:
  // Views each piece once. Throws, naming the piece, for a missing column, a view that leaves no
  // notes, and a view that would merge notes in a set.
  ChainInputs(const Chain& chain, const Corpus& corpus);

  const Chain& chain() const { return *chain_; }
  const Corpus& corpus() const { return *corpus_; }
  const CompressorTraits& traits() const { return traits_; }

  // The columns that the compressor gets.
  const std::vector<std::string>& columns() const { return columns_; }

  const InputBuffer& input(std::size_t piece) const { return pieces_[piece].input; }

  // For each row of a piece's input, its row in the piece as read. Not for byte input.
  const std::vector<std::size_t>& note_rows(std::size_t piece) const;

  // Those rows of the piece as read, with all their columns.
  Table notes(std::size_t piece) const;

  // How the size of a pair is found.
  enum class Pairing { extension, joined_inputs, joined_views, joined_pieces };
  Pairing pairing() const { return pairing_; }

  // The table that joined_views and joined_pieces start from.
  const Table& joinable(std::size_t piece) const { return pieces_[piece].joinable; }

  // Throws unless every pair of these pieces is within the compressor's window and limit.
  void check_pair_lengths() const;
  void check_pair_length(std::size_t length, std::size_t first, std::size_t second) const;

  // Together, these determine every size: what the chain does, and what it has of a piece.
  Hash key() const { return key_; }
  Hash key(std::size_t piece) const { return pieces_[piece].key; }
  Hash corpus_key() const;  // all of them in one

  std::size_t memory() const;

 private:
  struct Viewed {
    InputBuffer input;
    std::vector<std::size_t> note_rows = {};
    Table joinable = {};
    Hash key = 0;
  };

  std::vector<Table> view_pieces(std::vector<std::string>& source_columns) const;
  void choose_columns(const std::vector<Table>& views);
  void fill(std::size_t piece, const Table& view, const std::vector<std::string>& source_columns);

  const Chain* chain_;
  const Corpus* corpus_;
  CompressorTraits traits_;
  Pairing pairing_;
  std::vector<std::string> columns_;
  std::vector<Viewed> pieces_;
  Hash key_ = 0;
};

}  // namespace stretto::host
