#include "pack/table_packer.h"

#include <memory>

#include "db/packed/reliance.h"
#include "db/writer.h"
#include "pack/packed_check.h"
#include "pack/part_packer.h"
#include "pack/weights.h"

namespace awari {
namespace {

using Listener = TablePacker::Listener;

void FitPlane(BandFeed& feed, const TableState& table, const Listener& listener,
              PlaneSummary& summary) {
  Predictor predictor(table.Shape().stones);
  const std::vector<BoardSample> samples = DrawSamples(
      feed, table, summary.plane, [&](double share) { listener(PackStage::kSampling, share); });
  FitWeights(
      samples, table.GetWorkers(), [&](double share) { listener(PackStage::kFitting, share); },
      predictor);
  RankCodes codes = FitLists(samples, table.GetWorkers(), predictor);
  summary.model =
      std::make_shared<const PlaneModel>(PlaneModel{std::move(predictor), std::move(codes)});
}

void EncodePlane(BandFeed& feed, const Context& context, const TableReader& plain, Plane plane,
                 const Listener& listener, TableWriter& writer) {
  const PlaneCoding coding(writer.GetLayout(), writer.Header().ModelOf(plane));
  std::vector<std::unique_ptr<PartPacker>> packers(context.workers.Threads());
  // Most file systems admit one write to a file at a time, so writing a round is one task of the
  // next.
  std::vector<EncodedPart> encoded(context.grain.BatchParts());
  std::vector<EncodedPart> unwritten(encoded.size());
  std::size_t unwritten_count = 0;
  const auto write = [&] {
    std::uint64_t offset = 0;
    for (const EncodedPart& part : std::span(unwritten).first(unwritten_count)) {
      offset = writer.Place(part.summary);
      writer.Write(part, offset);
    }
    writer.StartSync(offset);
  };

  feed.ForBatches(plane, [&](Range batch) {
    for (std::size_t round = 0; round < PiecesOf(batch.Size(), encoded.size()); ++round) {
      const Range parts = batch.Piece(round, encoded.size());
      context.workers.For(1 + parts.Size(), [&](std::size_t task, int thread) {
        if (task == 0) return write();
        std::unique_ptr<PartPacker>& packer = packers[thread];
        if (!packer) packer = std::make_unique<PartPacker>(feed, context.kernels, coding);
        if (const std::optional<Board> wrong =
                packer->Pack(parts.first + task - 1, encoded[task - 1])) {
          throw DisagreementError(plain.Path(), *wrong);
        }
      });
      encoded.swap(unwritten);
      unwritten_count = parts.Size();
      listener(PackStage::kEncoding, static_cast<double>(parts.Size()) /
                                         static_cast<double>(feed.Parts().CountInPlane()));
    }
  });
  write();
}

}  // namespace

// A digest takes one thread a pass over the table, so it is computed only for the tables that stay
// plain, which may well be replaced by copies in format 1.
Format1Marks TablePacker::MarksOfSource(int stones) {
  if (!marks_.contains(stones)) {
    const TableReader source(options_.folder, {options_.rules, stones});
    TableHeader header = source.Header();
    for (PlaneSummary& summary : header.planes) {
      if (stones < kLeastStonesWorthPacking) summary.digest = DigestOf(source, summary.plane);
    }
    marks_[stones] = MarksOf(header);
  }
  return marks_[stones];
}

void TablePacker::Pack(const TableReader& plain, const Listener& listener) {
  const TableId id = plain.Header().id;
  const TablesInFolder smaller(options_.folder, id);
  TableHeader header{.id = id,
                     .format = kPackedFormatVersion,
                     .fingerprint = fingerprints_.Of(plain),
                     .sources = smaller.Identify(fingerprints_)};
  for (const auto& [stones, fingerprint] : header.sources) {
    fingerprints_.RequireBuiltFrom(plain, TableReader(options_.folder, {id.rules, stones}));
    header.source_marks[stones] = MarksOfSource(stones);
  }
  for (const PlaneSummary& summary : plain.Header().planes) {
    header.planes.push_back({summary.plane, summary.histogram});
  }

  std::optional<TableWriter> writer;
  context_.workers.Run([&] {
    geometry_.Extend(id.stones, context_.workers);
    Meter unused(id);
    TableState table(context_, geometry_, {.stones = id.stones, .grain = context_.grain}, {}, 0,
                     unused);
    BandFeed feed(table, plain, smaller);
    for (PlaneSummary& summary : header.planes) FitPlane(feed, table, listener, summary);
    writer.emplace(options_.folder, header, TableWriter::Role::kOnly, *options_.file_system);
    for (const Plane plane : PlanesOf(id.rules))
      EncodePlane(feed, context_, plain, plane, listener, *writer);
  });
  listener(PackStage::kChecking, 0);
  writer->Commit(
      [&](const TableFile& file) { CheckAgainstPlain(options_.folder, file, context_.workers); });
}

}  // namespace awari
