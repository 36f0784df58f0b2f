// [cluster]: a tree for each method and linkage.
#pragma once

#include <stretto/distances.hpp>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "tasks/classify/classes.hpp"
#include "tasks/tree/thumbnail.hpp"

namespace stretto::host {

struct Tree {
  Method method = 0;
  std::string linkage;
  std::string name;           // CHAIN-LINKAGE
  std::vector<Merge> merges;  // with their sides swapped so that adjacent leaves are alike
  std::optional<double> cophenetic_correlation = {};
  std::optional<std::size_t> cluster_count = {};  // if the tree is cut
  std::vector<std::size_t> clusters = {};         // by piece
  // Of the clusters, against the labels.
  std::optional<double> adjusted_rand_index = {};
  std::optional<double> purity = {};
  std::optional<MatrixThumbnail> thumbnail =
      {};  // only the tree that the report leads with has one
};

// The mean of the matrix and its transpose, as an upper triangle. Standardised distances can be
// negative, which no tree can show, so all are then raised until the least is 0.
std::vector<double> condensed_distances(Engine& engine, Method method);

// Throws UsageError if there are fewer pieces than clusters.
void check_cluster_count(const ClusterSpec& spec, const Corpus& corpus);

// The thumbnail goes to the leading method's first tree, or else to the first of all.
std::vector<Tree> cluster(Engine& engine, const Classes& classes, Method leading);

}  // namespace stretto::host
