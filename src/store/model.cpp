#include "modalfront/store/model.hpp"

#include <unistd.h>

#include <system_error>

#include "modalfront/core/error.hpp"
#include "modalfront/core/version.hpp"
#include "modalfront/store/writer.hpp"
#include "store/file.hpp"
#include "store/format.hpp"
#include "store/hdf5.hpp"
#include "store/model_tables.hpp"

namespace modalfront::store {
namespace {

constexpr const char* model_attribute = "modalfront_model_format";

struct ModelLine {
  std::string text;

  void columns(auto&& column) { column("text", text); }
};

struct ModelFact {
  std::string key, value;

  void columns(auto&& column) {
    column("key", key);
    column("value", value);
  }
};

void write_model_lines(hid_t file, const char* name, const std::vector<std::string>& lines) {
  h5::write_table<ModelLine>(file, name, [&](auto emit) {
    for (const std::string& line : lines) emit({line});
  });
}

std::vector<std::string> read_model_lines(hid_t file, const char* name) {
  std::vector<std::string> lines;
  h5::read_table<ModelLine>(file, name, [&](const ModelLine& row) { lines.push_back(row.text); });
  return lines;
}

void write_model_file(const std::filesystem::path& path, const study::Model& model) {
  h5::Handle file = h5::create_file(path);
  h5::write_attribute(file, model_attribute, model_format);
  h5::write_attribute(file, version_attribute, std::string(version()));
  h5::write_attribute(file, "classifier", model.classifier.name());
  h5::write_attribute(file, "generated", model.generated ? 1 : 0);
  write_model_lines(file, "classes", model.classes);
  write_model_lines(file, "account", model.account);
  h5::write_table<ModelFact>(file, "facts", [&](auto emit) {
    for (const auto& [key, value] : model.facts) emit({key, value});
  });
  write_schema(file, model);
  write_arrays(file, model.classifier.arrays());
  h5::close_file(file);
}

study::Model read_model_file(hid_t file) {
  std::vector<std::string> names;
  std::vector<double> medians;
  data::Schema schema = read_schema(file, names, medians);
  study::Model model{std::move(schema),
                     std::move(names),
                     std::move(medians),
                     read_model_lines(file, "classes"),
                     learn::Model(h5::read_text_attribute(file, "classifier"), read_arrays(file)),
                     read_model_lines(file, "account"),
                     {},
                     h5::read_number_attribute(file, "generated") != 0};
  h5::read_table<ModelFact>(file, "facts", [&](const ModelFact& row) {
    model.facts.push_back({row.key, row.value});
  });
  if (model.classifier.columns() != model.medians.size() ||
      model.classifier.classes() != model.classes.size()) {
    throw std::invalid_argument("its classifier has other columns or classes than it lists");
  }
  return model;
}

/// Why the file cannot be this version's model, if that shows before it is read.
std::string find_objection(hid_t file) {
  if (!h5::has_attribute(file, model_attribute)) {
    return fmt::format(
        "is {}not a model. Name one that `train` made",
        h5::has_attribute(file, format_attribute) ? "a store, " : "an HDF5 file, but ");
  }
  const std::uint32_t format = h5::read_number_attribute(file, model_attribute);
  const std::string writer = h5::read_text_attribute(file, version_attribute);
  if (format > model_format) {
    return fmt::format(
        "has model format {}, from modalfront {}. This is modalfront {}, which reads formats up to "
        "{}: upgrade it",
        format, writer, version(), model_format);
  }
  const std::string classifier = h5::read_text_attribute(file, "classifier");
  if (learn::is_classifier(classifier)) return "";
  return fmt::format(
      "has the classifier '{}', from modalfront {}. This is modalfront {}, which lacks it: upgrade "
      "it",
      classifier, writer, version());
}

}  // namespace

bool is_model(const std::filesystem::path& file) {
  std::error_code unknown;
  try {
    return is_regular_file(file, unknown) && h5::is_hdf5(file) &&
           h5::has_attribute(h5::open_file(file), model_attribute);
  } catch (const h5::Error&) {
    return false;
  }
}

void check_can_write_model(const std::filesystem::path& file) {
  std::error_code unknown;
  if (!file.has_filename() || (exists(file, unknown) && !is_regular_file(file, unknown))) {
    throw InputError("'{}' is not a file. Name the model's, such as model.h5", file.string());
  }
  const Files files(file);
  if ((files.has_store() && !is_model(files.store)) || exists(files.journal) ||
      exists(files.lock)) {
    throw InputError(
        "{} is there already, and is not a model that can be read, so it is left as it is. Name "
        "another file",
        files.name);
  }
  for (const char* ending : {".journal", ".lock", ".draft"}) {
    if (files.store.extension() != ending) continue;
    throw InputError("{} is named like one of a store's own files. Name another, such as model.h5",
                     files.name);
  }
  require_writable_folder(files.store.parent_path());
}

void write_model(const std::filesystem::path& file, const study::Model& model) {
  check_can_write_model(file);
  const std::filesystem::path target = Files(file).store;
  create_directories(target.parent_path());
  const std::filesystem::path draft = fmt::format("{}.{}.draft", target.string(), ::getpid());
  try {
    write_model_file(draft, model);
    finish_draft(draft, target);
    std::filesystem::rename(draft, target);
  } catch (const h5::Error& error) {
    ::unlink(draft.c_str());
    if (error.cause == 0) throw;
    throw std::system_error(error.cause, std::generic_category(), "cannot write " + file.string());
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
  sync_folder_of(target);
}

study::Model read_model(const std::filesystem::path& file) {
  if (::access(file.c_str(), R_OK) != 0) {
    throw InputError("cannot read {}: {}", file.string(), std::generic_category().message(errno));
  }
  std::string objection =
      "is not a model: it is no HDF5 file, or is cut off at its start. Name one that `train` made";
  try {
    if (is_regular_file(file) && h5::is_hdf5(file)) {
      const h5::Handle handle = h5::open_file(file);
      objection = find_objection(handle);
      if (objection.empty()) return read_model_file(handle);
    }
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    objection =
        fmt::format("is damaged or cut off ({}). Copy it again, or train it again", error.what());
  }
  throw InputError("{} {}", file.string(), objection);
}

}  // namespace modalfront::store
