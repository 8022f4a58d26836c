#include "table/input.hpp"

#include <unicode/ucnv.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "modalfront/core/error.hpp"

namespace modalfront::table {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{1} << 20U;

/// Tables pack to a tenth or so, and sparse ones to a hundredth; deflate can reach a thousandth.
constexpr std::size_t max_unpacking_ratio = 250;
constexpr std::size_t always_unpacked_bytes = std::size_t{16} << 20U;

}  // namespace

struct Input::State {
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file{nullptr, gzclose};
  std::size_t file_bytes = 0;
  std::size_t unpacked = 0;
  icu::LocalUConverterPointer from, to;
  std::array<UChar, 1024> pivot{};
  UChar* pivot_source = pivot.data();
  UChar* pivot_target = pivot.data();
};

Input::Input(const std::filesystem::path& file)
    : state_(std::make_unique<State>()), name_(file.string()) {
  std::error_code unknown;
  if (is_directory(file, unknown)) {
    throw InputError("{} is a folder; name a file, or several as in '{}'", name_,
                     (file / "*.csv").string());
  }
  state_->file.reset(gzopen(file.c_str(), "rb"));
  if (!state_->file) throw InputError("cannot open {}: {}", name_, std::strerror(errno));
  const std::uintmax_t size = file_size(file, unknown);
  state_->file_bytes = unknown ? 0 : size;
  more();
}

Input::~Input() = default;

void Input::decode(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const char* marked = ucnv_detectUnicodeSignature(
      buffer_.data(), static_cast<std::int32_t>(buffer_.size()), &mark, &status);
  buffer_.erase(0, mark);
  const std::string chosen = marked != nullptr ? marked : encoding;
  if (chosen.empty() || chosen == "UTF-8") return;
  state_->from.adoptInstead(ucnv_open(chosen.c_str(), &status));
  state_->to.adoptInstead(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(state_->from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  if (U_FAILURE(status)) {
    throw InputError("{}: '{}' is not a known encoding, such as windows-1252 or utf-16le", name_,
                     chosen);
  }
  append(std::exchange(buffer_, {}));
}

void Input::append(std::string_view bytes) {
  State& s = *state_;
  const std::size_t before = buffer_.size();
  buffer_.resize(before + 4 * (bytes.size() + s.pivot.size()));
  char* target = buffer_.data() + before;
  const char* source = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(s.to.getAlias(), s.from.getAlias(), &target, buffer_.data() + buffer_.size(),
                 &source, source + bytes.size(), s.pivot.data(), &s.pivot_source, &s.pivot_target,
                 s.pivot.data() + s.pivot.size(), 0, static_cast<UBool>(ended_), &status);
  if (U_FAILURE(status)) {
    UErrorCode ignored = U_ZERO_ERROR;
    throw InputError("{} is not valid {} text; save it as UTF-8", name_,
                     ucnv_getName(s.from.getAlias(), &ignored));
  }
  buffer_.resize(target - buffer_.data());
}

bool Input::more() {
  if (ended_) return false;
  State& s = *state_;
  buffer_.erase(0, std::exchange(start_, 0));
  const std::size_t before = buffer_.size();
  // A long row is scanned anew after each widening, so the steps grow with it.
  std::size_t wanted = std::clamp(before, chunk_bytes, 16 * chunk_bytes);
  if (s.unpacked == 0 && gzdirect(s.file.get()) != 0 && s.file_bytes > 0) {
    wanted = std::min(wanted, s.file_bytes + 1);
  }
  buffer_.resize(before + wanted);
  const int got = gzread(s.file.get(), buffer_.data() + before, static_cast<unsigned>(wanted));
  int code = Z_OK;
  const char* reason = gzerror(s.file.get(), &code);
  if (got < 0 || code != Z_OK) throw InputError("cannot read {}; is the file whole?", reason);
  buffer_.resize(before + got);
  ended_ = static_cast<std::size_t>(got) < wanted;
  s.unpacked += got;
  if (s.unpacked > always_unpacked_bytes && gzdirect(s.file.get()) == 0 &&
      s.unpacked / max_unpacking_ratio > static_cast<std::size_t>(gzoffset(s.file.get()))) {
    throw InputError(
        "{} unpacks to more than {} times its size; if it is really a table, unpack it first",
        name_, max_unpacking_ratio);
  }
  if (s.from.isValid() != 0) {
    const std::string raw = buffer_.substr(before);
    buffer_.resize(before);
    append(raw);
  }
  return true;
}

std::string_view Input::rest(std::size_t limit) {
  do {
    if (window().size() > limit) {
      throw InputError("{} is longer than the limit of {} MB for its kind", name_, limit >> 20U);
    }
  } while (more());
  return window();
}

std::size_t Input::remaining() const {
  const auto taken = static_cast<std::size_t>(std::max<z_off_t>(1, gzoffset(state_->file.get())));
  if (ended_ || taken >= state_->file_bytes) return window().size();
  const double ratio = static_cast<double>(state_->unpacked) / static_cast<double>(taken);
  return window().size() +
         static_cast<std::size_t>(static_cast<double>(state_->file_bytes - taken) * ratio);
}

}  // namespace modalfront::table
