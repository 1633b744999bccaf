#include "core/budget/ledger_journal.h"

#include "core/storage/private_files.h"
#include "core/text/json_fields.h"
#include "core/text/text.h"

#include <QFileInfo>

#include <ranges>

namespace fusion {
namespace {

template <typename Value>
Value fieldOf(const json::value& object, std::string_view key) {
    return fromJson<Value>(member(object, key));
}

json::object costToJson(const Cost& cost, json::object object) {
    object.emplace("usd", cost.dollars);
    object.emplace("assumed", cost.unpricedCalls);
    return object;
}

Cost costIn(const json::value& object) {
    return {fieldOf<double>(object, "usd"), fieldOf<int>(object, "assumed")};
}

json::object bookedToJson(const Booked& booked, json::object object) {
    if (booked.assumed > 0)
        object.emplace("assumed_usd", booked.assumed);
    if (!booked.byKey.empty())
        object.emplace("keys", toJson(booked.byKey));
    return costToJson(booked.cost, std::move(object));
}

Booked bookedIn(const json::value& object) {
    return {costIn(object), fieldOf<double>(object, "assumed_usd"), fieldOf<decltype(Booked::byKey)>(object, "keys")};
}

json::value spendingToJson(const Spending& window) {
    if (!window.since)
        return nullptr;
    return bookedToJson(window.booked, {{"since", window.since->time_since_epoch().count()},
                                        {"first_row", window.firstRow},
                                        {"calls", window.countedCalls},
                                        {"tokens", window.tokens}});
}

Spending spendingIn(const json::value& window) {
    if (!window.is_object())
        return {};
    return {WallTime(fieldOf<Milliseconds>(window, "since")), fieldOf<std::int64_t>(window, "first_row"),
            fieldOf<int>(window, "calls"), fieldOf<std::int64_t>(window, "tokens"), bookedIn(window)};
}

json::object tallyToJson(const BudgetTally& tally) {
    json::array months;
    for (const auto& [number, booked] : tally.months)
        months.push_back(bookedToJson(booked, {{"month", number}}));
    json::object line{{"last_row", tally.lastRow},
                      {"hour", spendingToJson(tally.hour)},
                      {"day", spendingToJson(tally.day)},
                      {"months", std::move(months)}};
    if (tally.allowance != Allowance()) {
        line["allowance"] = {{"usd", tally.allowance.dollars},
                             {"tokens", tally.allowance.tokens},
                             {"calls", tally.allowance.calls},
                             {"until", tally.allowanceEnd.time_since_epoch().count()}};
    }
    return line;
}

BudgetTally tallyIn(const json::value& line) {
    BudgetTally tally{fieldOf<std::int64_t>(line, "last_row"), spendingIn(member(line, "hour")),
                      spendingIn(member(line, "day"))};
    for (const json::value& month : arrayAt(line, "months"))
        tally.months[fieldOf<int>(month, "month")] = bookedIn(month);
    const json::value& allowance = member(line, "allowance");
    tally.allowance = {fieldOf<double>(allowance, "usd"), fieldOf<std::int64_t>(allowance, "tokens"),
                       fieldOf<int>(allowance, "calls")};
    tally.allowanceEnd = WallTime(fieldOf<Milliseconds>(allowance, "until"));
    return tally;
}

json::object ledgerRowToJson(const LedgerRow& row) {
    return costToJson(row.cost, {{"id", row.id},
                                 {"at", row.startedAt.time_since_epoch().count()},
                                 {"run", row.runId},
                                 {"role", row.role},
                                 {"model", row.model},
                                 {"counted", row.counted},
                                 {"outcome", row.outcome},
                                 {"input", row.usage.input},
                                 {"cached", row.usage.cachedInput},
                                 {"output", row.usage.output},
                                 {"project", row.project},
                                 {"key", row.keyName}});
}

LedgerRow ledgerRowIn(const json::value& row) {
    return {.id = fieldOf<std::int64_t>(row, "id"),
            .startedAt = WallTime(fieldOf<Milliseconds>(row, "at")),
            .runId = fieldOf<std::string>(row, "run"),
            .role = fieldOf<std::string>(row, "role"),
            .model = fieldOf<std::string>(row, "model"),
            .counted = fieldOf<bool>(row, "counted"),
            .outcome = fieldOf<std::string>(row, "outcome"),
            .usage = {.input = fieldOf<std::int64_t>(row, "input"),
                      .cachedInput = fieldOf<std::int64_t>(row, "cached"),
                      .output = fieldOf<std::int64_t>(row, "output")},
            .cost = costIn(row),
            .project = fieldOf<std::string>(row, "project"),
            .keyName = fieldOf<std::string>(row, "key")};
}

} // namespace

LedgerJournal::LedgerJournal(const QString& folder)
    : folder_(folder), previous_(folder + "/ledger.previous.jsonl"), file_(folder + "/ledger.jsonl") {}

LedgerJournal::Contents LedgerJournal::read() const {
    Contents contents;
    const std::string text = readFile(previous_).value_or("") + readFile(file_.fileName()).value_or("");
    for (const auto piece : text | std::views::split('\n')) {
        const json::value line = parseJson(std::string_view(piece)).value_or(nullptr);
        if (!integerAt(line, "last_row"))
            continue;
        contents.tally = tallyIn(line);
        if (const json::value& row = member(line, "call"); row.is_object())
            contents.rows[fieldOf<std::int64_t>(row, "id")] = ledgerRowIn(row);
    }
    return contents;
}

Result<void> LedgerJournal::append(const std::optional<LedgerRow>& row, const BudgetTally& tally) {
    // An open file takes writes even after it was deleted.
    if (!file_.isOpen() || !QFileInfo::exists(file_.fileName())) {
        file_.close();
        if (const Result<void> made = makePrivateFolder(folder_); !made)
            return made;
        if (!file_.open(QFile::Append | QFile::Unbuffered, QFile::ReadOwner | QFile::WriteOwner))
            return std::unexpected(storageError(file_.errorString().toStdString()));
        size_ = file_.size();
    }
    json::object entry = tallyToJson(tally);
    if (row)
        entry.emplace("call", ledgerRowToJson(*row));
    // The line break comes first, so that a torn line cannot spoil the next.
    const std::string line = '\n' + writeJson(json::value(std::move(entry)));
    if (file_.write(line.data(), std::ssize(line)) != std::ssize(line))
        return std::unexpected(storageError(file_.errorString().toStdString()));
    size_ += std::ssize(line);
    return {};
}

bool LedgerJournal::isFull() const {
    constexpr qint64 fullSize = 256 << 10;
    return size_ >= fullSize;
}

void LedgerJournal::rotate() {
    file_.close();
    size_ = 0;
    QFile::remove(previous_);
    QFile::rename(file_.fileName(), previous_);
}

} // namespace fusion
