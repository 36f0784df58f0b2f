// An experiment, checked and with every name resolved.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plugin/catalog.hpp"
#include "plugin/setup.hpp"

namespace stretto::host {

struct PathSpec {
  std::string path;  // ready to open from the working folder
  Place place = {};
  bool in_data = false;  // it was written as "data:..."
};

// Where a text for each piece comes from: its label, or its group.
struct TagSource {
  enum class Kind { none, table, folders, embedded, pattern };
  Kind kind = Kind::none;
  PathSpec file = {};
  std::string column = {};   // of the table, by its header
  std::string pattern = {};  // a regular expression on the piece's id
  Place place = {};
};

struct CorpusSpec {
  std::vector<PathSpec> paths;
  TagSource labels;
  TagSource groups;
  bool only_labelled = false;
  bool skip_bad_files = false;
  std::int64_t shuffle_labels = 0;  // a seed, or 0 to leave them
  std::int64_t ticks_per_quarter = 960;
  std::vector<Setup> readers;  // one if the experiment names it, else all
  bool reader_named = false;
  std::string reader_caveats;           // why a reader may be missing
  std::vector<std::string> not_pieces;  // files that the experiment uses for something else
};

// Figures from a paper, by the name of the column that they belong beside.
using Published = std::vector<std::pair<std::string, double>>;

std::optional<double> figure(const Published& published, std::string_view name);

enum class Join { views, pieces };

// In a file: false, true and "centre".
enum class Standardise { no, scores, centre };

struct Chain {
  std::string name;
  std::vector<Setup> viewpoints;
  std::vector<std::string> viewpoint_names;  // as written; one may stand for several
  std::vector<std::string> columns;          // empty for the default
  Place columns_place;
  Setup compressor;
  Setup metric;
  Join join = Join::views;
  Standardise standardise = Standardise::no;
  Published published = {};
  Place place = {};
};

// A chain or a fusion, by number: the chains come first.
using Method = std::size_t;

struct Fusion {
  enum class Kind { vote, distance, search };
  std::string name;
  Kind kind = Kind::vote;
  std::vector<Method> members;  // each has distances
  std::size_t folds = 10;       // of a search
  Published published;
};

struct ClassifySpec {
  std::vector<Method> methods;
  std::size_t neighbours = 8;
  std::vector<std::pair<Method, Method>> compare;
};

struct ClusterSpec {
  std::vector<Method> methods;
  std::vector<Setup> linkages;
  std::size_t clusters = 0;  // to cut each tree into; 0 for as many as there are labels
  Place place = {};
};

enum class DevelopmentScore { length_free, raw };

std::string_view name_of(DevelopmentScore score);

struct DevelopmentSpec {
  std::vector<Method> methods;
  std::vector<DevelopmentScore> scores;
  std::vector<std::pair<std::string, Place>> order;  // names of pieces; none for natural order
  std::size_t window = 0;                            // 0 to suit the corpus
  std::optional<double> threshold;
  std::size_t degree = 0;
  std::size_t permutations = 0;
  std::size_t seed = 0;
  Place place;
};

struct DiscoverSpec {
  std::vector<Method> methods;  // chains that find patterns
  std::vector<PathSpec> truth = {};
  // The patterns of an Algomus analysis that count: by default, subjects and countersubjects.
  std::vector<std::string> truth_labels = {"S", "S2", "S3", "CS", "CS1", "CS2", "CS3"};
  std::vector<std::vector<Method>> correlate = {};
};

struct QuerySpec {
  std::vector<Method> methods;
  std::vector<PathSpec> paths;
  std::size_t neighbours = 8;
};

enum class MatrixFormat { csv, npy, phylip };

struct OutputSpec {
  // Unset, small matrices that a task has computed anyway are written as CSV.
  std::optional<std::vector<MatrixFormat>> matrices;
  std::vector<Method> methods;
};

struct Experiment {
  std::shared_ptr<const Catalog> catalog;
  std::string file;
  std::string title;
  CorpusSpec corpus;
  std::vector<Chain> chains;
  std::vector<Fusion> fusions;
  std::optional<ClassifySpec> classify;
  std::optional<ClusterSpec> cluster;
  std::optional<DiscoverSpec> discover;
  std::optional<DevelopmentSpec> development;
  std::optional<QuerySpec> query;
  OutputSpec output;

  // For the report: the file's text, each --set, and a chain that can explain pairs if none of the
  // experiment's own can.
  std::string text;
  std::vector<std::string> overrides;
  std::optional<Chain> spare_explainer;

  std::size_t method_count() const { return chains.size() + fusions.size(); }
  bool is_chain(Method method) const { return method < chains.size(); }
  const Fusion& fusion(Method method) const { return fusions.at(method - chains.size()); }
  bool is_search(Method method) const {
    return !is_chain(method) && fusion(method).kind == Fusion::Kind::search;
  }
  const std::string& name(Method method) const;
  const Published& published(Method method) const;

  // True for a chain and a distance fusion. A vote has only predictions.
  bool has_distances(Method method) const;

  // The methods with distances that vote for this one: itself, or a vote's members.
  std::vector<Method> voters(Method method) const;

  // The chains whose sizes these methods need, in order and without repeats.
  std::vector<Method> chains_behind(const std::vector<Method>& methods) const;

  // The methods for which a task or the output needs the distance between every two pieces.
  std::vector<Method> all_pairs_methods() const;

  // The chains that size pairs: for those methods, or for queries.
  std::vector<Method> paired_chains() const;
};

}  // namespace stretto::host
