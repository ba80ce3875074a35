// The engine's side of the Universal Chess Interface, in the dialect of Aualé.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "engine/engine.h"
#include "game/notation.h"
#include "uci/settings.h"
#include "uci/thinker.h"

namespace awari {

inline constexpr std::size_t kLongestUciLine = std::size_t{1} << 17;

class UciSession {
 public:
  using OpenTables = std::function<std::shared_ptr<Tablebase>(
      const std::filesystem::path&, Rules, std::uint64_t resident_bytes, bool load_on_use)>;

  UciSession(UciSettings settings, OpenTables open_tables, SendLine send);

  // Returns false at `quit`. A line that cannot be obeyed gets an `info string` and changes
  // nothing, but every `go` gets a `bestmove`.
  bool Obey(std::string_view line);

  // Lets a search that ends by itself go on for a few seconds, and then has its move sent.
  void FinishSearch();

 private:
  void Dispatch(std::string_view command, std::string_view rest);
  void Identify() const;
  void GetReady();
  void SetOption(std::string_view text);
  void SetPosition(std::string_view text);
  void StartSearch(std::string_view text);
  void OpenEngine();
  Game GameOf(const Setup& setup) const;

  UciSettings settings_;
  OpenTables open_tables_;
  SendLine send_;
  Game game_;
  // Each of these uses those before it, and is made when it is first needed.
  std::shared_ptr<Tablebase> tables_;
  std::unique_ptr<TableLoader> loader_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Thinker> thinker_;
};

}  // namespace awari
