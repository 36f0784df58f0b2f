#include "corpus/corpus.hpp"

#include <charconv>
#include <map>

#include "corpus/reading.hpp"
#include "corpus/tags.hpp"

namespace stretto::host {
namespace {

// Sorting by a hash shuffles in the same way with every standard library.
void shuffle_labels(std::vector<Piece>& pieces, Hash seed) {
  std::vector<std::pair<Hash, std::string>> labels;
  for (const Piece& piece : pieces) {
    if (!piece.label.empty()) labels.emplace_back(hash_pair(seed, labels.size()), piece.label);
  }
  std::ranges::sort(labels);
  auto next = labels.begin();
  for (Piece& piece : pieces) {
    if (!piece.label.empty()) piece.label = (next++)->second;
  }
}

std::vector<ReaderCount> reader_counts(std::span<const Piece> pieces) {
  std::map<std::string, ReaderCount> counts;
  for (const Piece& piece : pieces) {
    for (const auto& [key, value] : piece.table.properties) {
      if (!key.starts_with("left_out.") && !key.starts_with("adjusted.")) continue;
      std::uint32_t count = 0;
      std::from_chars(value.data(), value.data() + value.size(), count);
      if (count == 0) continue;
      ReaderCount& sum = counts.try_emplace(key, ReaderCount{key}).first->second;
      sum.total += count;
      ++sum.pieces;
    }
  }
  std::vector<ReaderCount> listed;
  for (auto& entry : counts) listed.push_back(std::move(entry.second));
  return listed;
}

std::vector<std::vector<std::size_t>> identical_sets(std::span<const Piece> pieces) {
  std::map<Hash, std::vector<std::size_t>> by_notes;
  for (std::size_t i = 0; i < pieces.size(); ++i) by_notes[pieces[i].notes_hash].push_back(i);
  std::vector<std::vector<std::size_t>> sets;
  for (auto& entry : by_notes) {
    if (entry.second.size() > 1) sets.push_back(std::move(entry.second));
  }
  std::ranges::sort(sets);
  return sets;
}

std::vector<std::string> shared_columns(std::span<const Piece> pieces) {
  std::vector<std::string> shared;
  const Table& first = pieces.front().table;
  for (std::size_t i = 0; i < first.column_count(); ++i) {
    const auto has_it = [&](const Piece& piece) { return piece.table.has(first.column_name(i)); };
    if (std::ranges::all_of(pieces, has_it)) shared.push_back(first.column_name(i));
  }
  return shared;
}

void label_pieces(const CorpusSpec& spec, Corpus& corpus) {
  corpus.unmatched_labels = assign_tags(spec.labels, "label", &Piece::label, corpus.pieces);
  assign_tags(spec.groups, "group", &Piece::group, corpus.pieces);
  if (spec.only_labelled) {
    corpus.unlabelled_left_out =
        std::erase_if(corpus.pieces, [](const Piece& piece) { return piece.label.empty(); });
  }
  if (spec.shuffle_labels != 0)
    shuffle_labels(corpus.pieces, static_cast<Hash>(spec.shuffle_labels));
}

}  // namespace

Corpus load_corpus(const CorpusSpec& spec, const std::vector<PathSpec>& queries) {
  Corpus corpus;
  corpus.pieces = read_pieces(spec.paths, spec, EmptyPieces::bad, corpus);
  label_pieces(spec, corpus);
  corpus.size = corpus.pieces.size();
  corpus.identical = identical_sets(corpus.pieces);
  if (!queries.empty()) corpus.queries = read_pieces(queries, spec, EmptyPieces::bad, corpus);
  corpus.reader_counts = reader_counts(corpus.pieces);
  corpus.shared_columns = shared_columns(corpus.pieces);
  return corpus;
}

Corpus load_corpus(const Experiment& experiment) {
  return load_corpus(experiment.corpus,
                     experiment.query ? experiment.query->paths : std::vector<PathSpec>{});
}

Corpus with_queries(const Corpus& corpus, std::span<const std::size_t> queries) {
  Corpus extended;
  extended.pieces = corpus.pieces;
  extended.size = corpus.size;
  for (const std::size_t query : queries) extended.pieces.push_back(corpus.queries[query]);
  extended.shared_columns = shared_columns(extended.pieces);
  return extended;
}

Corpus load_files(const CorpusSpec& spec) {
  Corpus corpus;
  corpus.pieces = read_pieces(spec.paths, spec, EmptyPieces::allowed, corpus);
  corpus.size = corpus.pieces.size();
  corpus.reader_counts = reader_counts(corpus.pieces);
  corpus.shared_columns = shared_columns(corpus.pieces);
  return corpus;
}

}  // namespace stretto::host
