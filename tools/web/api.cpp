#include "web/api.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <random>

#include "awari/error.h"
#include "game/notation.h"
#include "game/rule_names.h"
#include "game/text.h"
#include "web/game_json.h"
#include "web/practice.h"
#include "web/words_json.h"

namespace awari {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kUsualSearchTime{1000};
constexpr milliseconds kUsualReviewTime{100};
// A root probe that is done within this time counts as a lookup, and does not queue with searches.
constexpr milliseconds kQuickProbeTime{20};
// A review answers with as many moves as it has after this long.
constexpr milliseconds kReviewBatchTime{400};
// For the proofs of each search, of which several may run at once.
constexpr std::size_t kServerSearchBytes = std::size_t{128} << 20;
constexpr int kUsualPracticeStones = 8;

std::uint64_t SeedOf(const Parameters& parameters) {
  const auto seed = parameters.Count("seed", 0, std::numeric_limits<std::uint32_t>::max());
  return seed ? *seed : std::random_device()();
}

bool WantsLineIfExact(const Parameters& parameters) {
  return LowerCase(parameters.Text("line").value_or("")) == "exact";
}

bool WantsLine(const Parameters& parameters) {
  return WantsLineIfExact(parameters) || parameters.Switch("line", "0, 1 or exact").value_or(false);
}

const Record& ChosenRecord(const Parameters& parameters, const std::vector<Record>& records) {
  return records[parameters.Count("game", 1, records.size()).value_or(1) - 1];
}

Json AnswerJson(const Answer& answer, const Parameters& parameters) {
  return parameters.Switch("words").value_or(false) ? WordedJson(answer) : ToJson(answer);
}

}  // namespace

Api::Api(ApiOptions options) : options_(std::move(options)), gate_(options_.searches) {
  for (const Rules rules : kAllRules) {
    tables_[static_cast<int>(rules)] = OpenTablebase(options_.folder.path, rules, options_.memory);
  }
}

const Api::Call* Api::Find(std::string_view path) {
  static constexpr Call kCalls[] = {
      {"/api/query", false, &Api::Query},        {"/api/game", false, &Api::Frames},
      {"/api/move", false, &Api::ComputerMove},  {"/api/practice", false, &Api::Practice},
      {"/api/record", false, &Api::WriteRecord}, {"/api/tables", false, &Api::ListShelf},
      {"/api/replay", true, &Api::ReadRecord},   {"/api/review", true, &Api::Review},
  };
  const Call* const found = std::ranges::find(kCalls, path, &Call::path);
  return found == std::end(kCalls) ? nullptr : found;
}

const Tablebase& Api::TablesFor(Rules rules) const {
  const Tablebase& tables = *tables_[static_cast<int>(rules)];
  tables.Refresh();
  return tables;
}

Rules Api::RulesOf(const Parameters& parameters, std::optional<Rules> implied) const {
  if (const auto named = parameters.Text("rules")) return ParseRules(*named);
  if (const auto fallback = parameters.Text("fallback")) {
    return implied.value_or(ParseRules(*fallback));
  }
  return options_.choose_rules(implied);
}

Game Api::GameOf(const Parameters& parameters) const {
  const auto position = parameters.Text("position");
  if (!position) throw Error(ErrorCode::kBadInput, "position is missing. Try position=startpos.");
  const Setup setup = ParseSetup(*position);
  const auto implied = setup.only_oware ? std::optional(Rules::kOware) : std::nullopt;
  return PlaySetup(RulesOf(parameters, implied), setup);
}

Replay Api::ReplayOf(const Parameters& parameters, const std::vector<Record>& records) const {
  const Record& record = ChosenRecord(parameters, records);
  return ReplayRecord(RulesOf(parameters, record.rules), record);
}

std::optional<Json> Api::AnswerAtOnce(std::string_view path, const Parameters& parameters) {
  if (path != "/api/query" || WantsLine(parameters)) return std::nullopt;
  const Game game = GameOf(parameters);
  const std::optional<Answer> answer =
      Answerer(TablesFor(game.GetRules()))
          .AskTheTables(game, kQuickProbeTime, parameters.Switch("best").value_or(true));
  const bool may_search = parameters.SearchTime() > milliseconds(0);
  if (!answer || (may_search && (answer->missing || !answer->bounds.Exact()))) return std::nullopt;
  return AnswerJson(*answer, parameters);
}

Json Api::Query(const Parameters& parameters) {
  const Game game = GameOf(parameters);
  const auto time = parameters.SearchTime();
  AnswerOptions options{.search = {.bytes = kServerSearchBytes},
                        .probe_time = kMaxSearchTime,
                        .best = parameters.Switch("best").value_or(true),
                        .line = WantsLine(parameters),
                        .line_only_if_exact = WantsLineIfExact(parameters)};
  if (options.best || time) options.search.time = time.value_or(kUsualSearchTime);

  Answerer answerer(TablesFor(game.GetRules()));
  if (time == milliseconds(0) && !options.line) {
    options.probe_time = kQuickProbeTime;
    return AnswerJson(answerer.Ask(game, options), parameters);
  }
  Answer answer;
  gate_.Run([&](const std::atomic<bool>* stop) {
    options.search.stop = stop;
    answer = answerer.Ask(game, options);
  });
  return AnswerJson(answer, parameters);
}

Json Api::Frames(const Parameters& parameters) { return FramesJson(GameOf(parameters)); }

Json Api::ComputerMove(const Parameters& parameters) {
  Game game = GameOf(parameters);
  if (game.Over()) throw Error(ErrorCode::kBadInput, "The game is over. " + DescribeEnding(game));
  const auto level =
      parameters.Count("level", kWeakestLevel, kStrongestLevel).value_or(kStrongestLevel);
  const milliseconds time = parameters.SearchTime().value_or(kUsualSearchTime);

  const Tablebase& tables = TablesFor(game.GetRules());
  Engine engine(tables, {.seed = SeedOf(parameters)});
  Analysis choice;
  gate_.Run([&](const std::atomic<bool>* stop) {
    if (level == kStrongestLevel) PrepareTables(tables, game.Current().board);
    choice = engine.Choose(SituationOf(game),
                           {{Deadline::After(time, stop), kAnyNodes, kServerSearchBytes}},
                           static_cast<int>(level));
  });
  const Ply ply = game.Play(choice.moves.front().move.pit);
  return {{"rules", RulesName(game.GetRules())},
          {"move", std::string(1, ply.Letter())},
          {"text", FormatPly(ply)}};
}

Json Api::Practice(const Parameters& parameters) {
  const Rules rules = RulesOf(parameters);
  const std::string goal = parameters.Text("goal").value_or("win");
  if (goal != "win" && goal != "draw") {
    throw Error(ErrorCode::kBadInput, "goal is " + Quoted(goal) + ". Give win or draw.");
  }
  const auto stones = parameters.Count("stones", 1, kMaxStones).value_or(kUsualPracticeStones);
  const Position position =
      DealEnding(TablesFor(rules), static_cast<int>(stones),
                 goal == "win" ? Result::kWin : Result::kDraw, SeedOf(parameters));
  return {{"rules", RulesName(rules)}, {"goal", goal}, {"position", FormatPosition(position)}};
}

Json Api::WriteRecord(const Parameters& parameters) {
  const Tag players[] = {{"South", parameters.Text("south").value_or("?")},
                         {"North", parameters.Text("north").value_or("?")}};
  return {{"record", FormatRecord(GameOf(parameters), players)}};
}

Json Api::ReadRecord(const Parameters& parameters) {
  const std::vector<Record> records = ParseRecords(parameters.Body());
  const Replay replay = ReplayOf(parameters, records);
  Json games = Json::array();
  for (const Record& record : records) {
    Json tags = Json::object();
    for (const Tag& tag : record.tags) {
      for (const char* const name : {"South", "North", "Result"}) {
        if (LowerCase(tag.name) == LowerCase(name)) tags[name] = tag.value;
      }
    }
    games.push_back(tags);
  }
  return {{"games", std::move(games)},
          {"game", FramesJson(replay.game)},
          {"first_number", ChosenRecord(parameters, records).first_number},
          {"fault", replay.fault.empty() ? Json() : Json(replay.fault)},
          {"doubt", replay.doubt.empty() ? Json() : Json(replay.doubt)}};
}

Json Api::Review(const Parameters& parameters) {
  const Game game = ReplayOf(parameters, ParseRecords(parameters.Body())).game;
  const std::size_t first = parameters.Count("from", 0, game.Plies().size()).value_or(0);
  const milliseconds time = parameters.SearchTime().value_or(kUsualReviewTime);

  Stores won = game.Start().stores.value_or(Stores{});
  for (const Ply& ply : std::span(game.Plies()).first(first)) won[ply.side] += ply.captured;
  Json moves = Json::array();
  Reviewer reviewer(TablesFor(game.GetRules()), game, first);
  gate_.Run([&](const std::atomic<bool>* stop) {
    const auto until = std::chrono::steady_clock::now() + kReviewBatchTime;
    while (!reviewer.Done() && (moves.empty() || std::chrono::steady_clock::now() < until)) {
      const ReviewedMove move =
          reviewer.Next({.time = time, .bytes = kServerSearchBytes, .stop = stop});
      moves.push_back(WordedJson(move, won.LeadOf(Side::kSouth)));
      won[move.ply.side] += move.ply.captured;
    }
  });
  return {{"rules", RulesName(game.GetRules())},
          {"plies", game.Plies().size()},
          {"moves", std::move(moves)}};
}

Json Api::ListShelf(const Parameters& parameters) {
  const Rules rules = RulesOf(parameters);
  return ShelfJson(options_.folder, rules, TablesFor(rules).CoveredStones(),
                   parameters.Switch("cost").value_or(false));
}

}  // namespace awari
