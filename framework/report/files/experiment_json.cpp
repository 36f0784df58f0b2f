#include <nlohmann/json.hpp>

#include "report/files/json.hpp"

namespace stretto::host {
namespace {

Json value_json(const Value& value) {
  Json items = Json::array();
  for (const std::int64_t integer : value.integers) {
    items.push_back(value.type == STRETTO_BOOLEAN ? Json(integer != 0) : Json(integer));
  }
  for (const double real : value.reals) items.push_back(real);
  for (const std::string& text : value.strings) items.push_back(text);
  return value.is_list ? items : items.front();
}

Json setup_json(const Setup& setup) {
  Json json{{"plugin", setup.plugin().name}};
  for (const Setting& setting : setup.settings()) json[setting.name] = value_json(setting.value);
  return json;
}

Json setups_json(std::span<const Setup> setups) {
  Json json = Json::array();
  for (const Setup& setup : setups) json.push_back(setup_json(setup));
  return json;
}

Json paths_json(std::span<const PathSpec> paths) {
  Json json = Json::array();
  for (const PathSpec& path : paths) json.push_back(path.path);
  return json;
}

Json tag_source_json(const TagSource& source) {
  switch (source.kind) {
    case TagSource::Kind::table:
      return {{"path", source.file.path}, {"column", source.column}};
    case TagSource::Kind::pattern:
      return {{"pattern", source.pattern}};
    case TagSource::Kind::folders:
      return "folders";
    case TagSource::Kind::embedded:
      return "embedded";
    case TagSource::Kind::none:
      break;
  }
  return nullptr;
}

Json published_json(const Published& published) {
  Json json = Json::object();
  for (const auto& [name, value] : published) json[name] = value;
  return json;
}

std::vector<Setup> readers_used(const Results& results) {
  std::vector<Setup> readers = results.experiment.corpus.readers;
  std::erase_if(readers, [&](const Setup& reader) {
    return std::ranges::count(results.corpus.pieces, &reader.plugin(), &Piece::reader) == 0;
  });
  return readers;
}

Json corpus_spec_json(const Results& results) {
  const CorpusSpec& corpus = results.experiment.corpus;
  return {{"paths", paths_json(corpus.paths)},
          {"labels", tag_source_json(corpus.labels)},
          {"groups", tag_source_json(corpus.groups)},
          {"only_labelled", corpus.only_labelled},
          {"skip_bad_files", corpus.skip_bad_files},
          {"shuffle_labels", corpus.shuffle_labels},
          {"ticks_per_quarter", corpus.ticks_per_quarter},
          {"readers", setups_json(readers_used(results))}};
}

}  // namespace

Json names_json(const Experiment& experiment, const std::vector<Method>& methods) {
  Json json = Json::array();
  for (const Method method : methods) json.push_back(experiment.name(method));
  return json;
}

Json experiment_json(const Results& results) {
  const Experiment& experiment = results.experiment;
  Json json{{"file", experiment.file}, {"corpus", corpus_spec_json(results)}};
  for (Method method = 0; method < experiment.chains.size(); ++method) {
    const Chain& chain = experiment.chains[method];
    json["chain"].push_back({{"name", chain.name},
                             {"viewpoints", setups_json(chain.viewpoints)},
                             {"columns", results.compression[method].columns},
                             {"compressor", setup_json(chain.compressor)},
                             {"metric", setup_json(chain.metric)},
                             {"join", chain.join == Join::views ? "views" : "pieces"},
                             {"standardise", chain.standardise == Standardise::centre
                                                 ? Json("centre")
                                                 : Json(chain.standardise == Standardise::scores)},
                             {"published", published_json(chain.published)}});
  }
  for (const Fusion& fusion : experiment.fusions) {
    constexpr std::array kinds{"vote", "distance", "search"};
    json["fusion"].push_back({{"name", fusion.name},
                              {"method", kinds.at(static_cast<std::size_t>(fusion.kind))},
                              {"chains", names_json(experiment, fusion.members)},
                              {"published", published_json(fusion.published)}});
    if (fusion.kind == Fusion::Kind::search) json["fusion"].back()["folds"] = fusion.folds;
  }
  if (const auto& classify = experiment.classify) {
    json["classify"] = {{"chains", names_json(experiment, classify->methods)},
                        {"neighbours", classify->neighbours}};
  }
  if (const auto& cluster = experiment.cluster) {
    json["cluster"] = {{"chains", names_json(experiment, cluster->methods)},
                       {"linkage", setups_json(cluster->linkages)}};
    if (cluster->clusters > 0) json["cluster"]["clusters"] = cluster->clusters;
  }
  if (const auto& discover = experiment.discover) {
    json["discover"] = {{"chains", names_json(experiment, discover->methods)},
                        {"truth", paths_json(discover->truth)},
                        {"truth_labels", discover->truth_labels}};
    for (const std::vector<Method>& chains : discover->correlate) {
      json["discover"]["correlate"].push_back(names_json(experiment, chains));
    }
  }
  if (!results.developments.empty()) json["development"] = development_spec_json(results);
  if (const auto& query = experiment.query) {
    json["query"] = {{"chains", names_json(experiment, query->methods)},
                     {"paths", paths_json(query->paths)},
                     {"neighbours", query->neighbours}};
  }
  return json;
}

Json plugins_json(const Results& results) {
  Json json = Json::array();
  for (const Plugin* plugin : plugins_used(results)) {
    json.push_back(
        {{"kind", name_of(plugin->kind)}, {"name", plugin->name}, {"version", plugin->version}});
  }
  return json;
}

}  // namespace stretto::host
