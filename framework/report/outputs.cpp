#include "report/outputs.hpp"

#include "report/files/json.hpp"
#include "report/files/matrices.hpp"
#include "report/files/patterns.hpp"
#include "report/files/tables.hpp"
#include "report/files/trees.hpp"
#include "report/html/report.hpp"

namespace stretto::host {

void write_outputs(const Results& results, Engine& engine, const Stopwatch& stopwatch,
                   OutputFolder& folder) {
  write_tables(results, folder);
  write_trees(results, folder);
  write_patterns(results, folder);
  write_study_tables(results, folder);
  write_matrices(engine, folder);
  html::write_report(results, folder);
  folder.write("results.json", results_json(results, {stopwatch.seconds(), engine.counts()}));
  folder.commit();
}

}  // namespace stretto::host
