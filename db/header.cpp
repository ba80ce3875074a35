#include "db/header.h"

#include <algorithm>

#include "awari/error.h"
#include "db/checksum.h"
#include "db/records.h"
#include "game/rule_names.h"
#include "indexer/index.h"

namespace awari {
namespace {

using Signature = std::array<char, 8>;

constexpr Signature SignatureOf(Form form) {
  return form == Form::kPlain ? Signature{'A', 'W', 'A', 'R', 'I', 'T', 'B', 'L'}
                              : Signature{'A', 'W', 'A', 'R', 'I', 'P', 'A', 'K'};
}

constexpr std::uint32_t kMaxHeaderBytes = 1 << 20;

// Every version will begin so and end its header with a checksum of the rest. That is what tells a
// newer file from one with a damaged version number.
struct Prelude {
  SkippableFrame frame;
  Signature signature{};
  std::uint32_t version = 0;
};

struct HeaderStart {
  Prelude prelude;
  std::uint8_t rules = 0;
  std::uint8_t stones = 0;
  std::uint8_t planes = 0;
  std::uint8_t block_bits = 0;
  std::uint64_t boards = 0;
  std::uint64_t file_bytes = 0;
};

static_assert(sizeof(HeaderStart) == 40);

class HeaderParser {
 public:
  HeaderParser(const ReadOnlyFile& file, TableId expected, Form form)
      : file_(file), expected_(expected), form_(form) {}

  TableHeader Run() {
    ReadFrame();
    ReadStart();
    if (header_.format != 1) ReadFingerprints();
    for (const Plane plane : PlanesOf(expected_.rules)) {
      header_.planes.push_back(header_.format == 1 ? ReadPlaneOfFormat1(plane) : ReadPlane(plane));
    }
    if (!unread_.empty()) Damaged("its header is malformed");
    if (const std::uint64_t size = file_.Size(); size != header_.file_bytes) {
      Damaged((size < header_.file_bytes ? "cut short at " : "grown to ") + std::to_string(size) +
              " of " + std::to_string(header_.file_bytes) + " bytes");
    }
    return header_;
  }

 private:
  [[noreturn]] void Damaged(const std::string& cause) const {
    ThrowDamaged(file_.Path(), expected_, form_, cause);
  }

  [[noreturn]] void Newer(const std::string& what) const {
    throw Error(ErrorCode::kNewerFormat, file_.Path().string() + ": written by a later release (" +
                                             what + "). Upgrade awari to read it.");
  }

  std::span<const std::byte> TakeBytes(std::uint64_t count) {
    if (count > unread_.size()) Damaged("its header is malformed");
    const std::span taken = unread_.first(count);
    unread_ = unread_.subspan(count);
    return taken;
  }

  template <class Record>
  Record Take() {
    return RecordAt<Record>(TakeBytes(sizeof(Record)), 0);
  }

  template <class Record>
  void TakeAll(std::vector<Record>& records) {
    const std::span into = std::as_writable_bytes(std::span(records));
    std::ranges::copy(TakeBytes(into.size()), into.begin());
  }

  void ReadFrame() {
    bytes_.resize(sizeof(Prelude));
    if (!file_.ReadAt(0, bytes_)) Damaged("cut short inside its header");
    const auto prelude = RecordAt<Prelude>(bytes_, 0);
    if (prelude.signature == SignatureOf(form_ == Form::kPlain ? Form::kPacked : Form::kPlain)) {
      Damaged("its name is wrong, for a plain table's ends in .awt and a packed one's in .awp");
    }
    if (prelude.frame.magic != SkippableFrame().magic || prelude.signature != SignatureOf(form_) ||
        prelude.frame.bytes < sizeof(Prelude) || prelude.frame.bytes > kMaxHeaderBytes) {
      Damaged("it does not begin like a table");
    }
    bytes_.resize(sizeof(SkippableFrame) + prelude.frame.bytes);
    if (!file_.ReadAt(0, bytes_)) Damaged("cut short inside its header");
    unread_ = std::span(bytes_).first(bytes_.size() - sizeof header_.checksum);
    header_.checksum = RecordAt<std::uint64_t>(bytes_, unread_.size());
    if (Checksum(unread_) != header_.checksum) Damaged("its header fails its checksum");
    if (prelude.version > (form_ == Form::kPlain ? kFormatVersion : kPackedFormatVersion))
      Newer("format version " + std::to_string(prelude.version));
    header_.format = prelude.version;
    if (prelude.version == 0 || header_.GetForm() != form_) Damaged("its header is malformed");
    header_.bytes = bytes_.size();
  }

  void ReadStart() {
    const auto start = Take<HeaderStart>();
    if (start.rules >= kAllRules.size()) Newer("rules that this one does not know");
    if (start.block_bits != BlockBitsOf(header_.format)) Newer("another block size");
    if (start.planes > kAllPlanes.size()) Newer("a plane that this one does not know");
    header_.id = {static_cast<Rules>(start.rules), start.stones};
    header_.file_bytes = start.file_bytes;
    if (header_.id != expected_) {
      Damaged("its name is wrong, for it holds the " + std::string(RulesName(header_.id.rules)) +
              " table of " + std::to_string(header_.id.stones) + " stones");
    }
    if (start.planes != PlanesOf(expected_.rules).size()) Damaged("its count of planes is wrong");
    if (start.boards != BoardCount(start.stones)) Damaged("its count of boards is wrong");
  }

  void ReadFingerprints() {
    header_.fingerprint = Take<Digest>();
    const auto sources = Take<std::uint64_t>();
    if (sources >> expected_.stones != 0) Damaged("it names a source that is not smaller");
    for (int stones = 0; stones < expected_.stones; ++stones) {
      if ((sources >> stones & 1) != 0) header_.sources[stones] = Take<Digest>();
    }
    if (form_ == Form::kPlain) return;
    for (const auto& [stones, fingerprint] : header_.sources)
      header_.source_marks[stones] = Take<Format1Marks>();
  }

  PlaneSummary ReadPlane(Plane plane) {
    const auto histogram = Take<Histogram>();
    if (form_ == Form::kPacked)
      return {.plane = plane, .histogram = histogram, .model = ReadModel()};
    const std::span dictionary = TakeBytes(Take<std::uint64_t>());
    return {plane, histogram, std::nullopt, {dictionary.begin(), dictionary.end()}};
  }

  std::shared_ptr<const PlaneModel> ReadModel() {
    const int stones = expected_.stones;
    Predictor predictor(stones);
    std::vector<std::uint8_t> lengths(RankCodes::kCodes * RankCodes::Pairs(stones));
    TakeAll(predictor.weights);
    TakeAll(predictor.lists);
    TakeAll(lengths);
    std::optional<RankCodes> codes = RankCodes::Of(stones, std::move(lengths));
    if (!codes || !AllWithinStones(predictor.lists, stones)) Damaged("its header is malformed");
    return std::make_shared<const PlaneModel>(PlaneModel{std::move(predictor), *std::move(codes)});
  }

  PlaneSummary ReadPlaneOfFormat1(Plane plane) {
    const auto number = Take<std::uint64_t>();
    if (number >= kAllPlanes.size()) Newer("a plane that this one does not know");
    if (number != static_cast<std::uint64_t>(plane)) Damaged("its planes are out of order");
    const std::uint64_t all_splits = (std::uint64_t{2} << expected_.stones) - 1;
    if (Take<std::uint64_t>() != all_splits) Newer("it stores only some splits");
    const auto digest = Take<Digest>();
    return {plane, Take<Histogram>(), digest};
  }

  const ReadOnlyFile& file_;
  TableId expected_;
  Form form_;
  std::vector<std::byte> bytes_;
  std::span<const std::byte> unread_;  // up to the checksum
  TableHeader header_;
};

}  // namespace

std::string ToHex(const Digest& digest) {
  std::string hex;
  for (const std::uint8_t byte : digest) {
    for (const int digit : {byte / 16, byte % 16}) hex += "0123456789abcdef"[digit];
  }
  return hex;
}

void AppendDecodingBytes(std::vector<std::byte>& bytes, const PlaneSummary& summary) {
  AppendRecords(bytes, summary.dictionary);
  if (!summary.model) return;
  AppendRecords(bytes, summary.model->predictor.weights);
  AppendRecords(bytes, summary.model->predictor.lists);
  AppendRecords(bytes, summary.model->codes.Lengths());
}

std::vector<std::byte> EncodeHeader(const TableHeader& header) {
  std::vector<std::byte> bytes(sizeof(HeaderStart));  // which says how long the rest is
  AppendRecord(bytes, header.fingerprint.value_or(Digest()));
  std::uint64_t sources = 0;
  for (const auto& [stones, fingerprint] : header.sources) sources |= std::uint64_t{1} << stones;
  AppendRecord(bytes, sources);
  for (const auto& [stones, fingerprint] : header.sources) AppendRecord(bytes, fingerprint);
  for (const auto& [stones, marks] : header.source_marks) AppendRecord(bytes, marks);
  for (const PlaneSummary& summary : header.planes) {
    AppendRecord(bytes, summary.histogram);
    if (!summary.model) AppendRecord(bytes, std::uint64_t{summary.dictionary.size()});
    AppendDecodingBytes(bytes, summary);
  }

  HeaderStart start{
      .prelude = {.signature = SignatureOf(header.GetForm()), .version = header.format},
      .rules = static_cast<std::uint8_t>(header.id.rules),
      .stones = static_cast<std::uint8_t>(header.id.stones),
      .planes = static_cast<std::uint8_t>(header.planes.size()),
      .block_bits = static_cast<std::uint8_t>(BlockBitsOf(header.format)),
      .boards = BoardCount(header.id.stones),
      .file_bytes = header.file_bytes};
  start.prelude.frame.bytes = bytes.size() - sizeof(SkippableFrame) + sizeof header.checksum;
  std::memcpy(bytes.data(), &start, sizeof start);
  AppendRecord(bytes, Checksum(bytes));
  return bytes;
}

TableHeader ReadHeader(const ReadOnlyFile& file, TableId expected, Form form) {
  return HeaderParser(file, expected, form).Run();
}

void ThrowDamaged(const std::filesystem::path& path, TableId id, Form form,
                  const std::string& cause) {
  const std::string rules = " --rules " + std::string(RulesName(id.rules));
  const std::string table = rules + " --stones " + std::to_string(id.stones) + "` on this folder";
  throw Error(
      ErrorCode::kDamagedTable,
      path.string() + ": damaged: " + cause + ". Copy it again, or rebuild it with " +
          (form == Form::kPlain
               ? "`awari build --repair" + table + "."
               : "`awari build --repair --pack" + table +
                     ", which removes the plain tables. If its plain one is there, `awari pack" +
                     rules + "` will do."));
}

}  // namespace awari
