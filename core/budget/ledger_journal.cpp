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

void writeCost(JsonWriter& out, const Cost& cost) {
    out.key("usd").value(cost.dollars);
    out.key("assumed").value(cost.unpricedCalls);
}

Cost costIn(const json::value& object) {
    return {fieldOf<double>(object, "usd"), fieldOf<int>(object, "assumed")};
}

void writeBooked(JsonWriter& out, const Booked& booked) {
    if (booked.assumed > 0)
        out.key("assumed_usd").value(booked.assumed);
    if (!booked.byKey.empty())
        writeValue(out.key("keys"), booked.byKey);
    writeCost(out, booked.cost);
}

Booked bookedIn(const json::value& object) {
    return {costIn(object), fieldOf<double>(object, "assumed_usd"), fieldOf<decltype(Booked::byKey)>(object, "keys")};
}

void writeSpending(JsonWriter& out, const Spending& window) {
    if (!window.since)
        return out.value(nullptr);
    out.object([&] {
        out.key("since").value(window.since->time_since_epoch().count());
        out.key("first_row").value(window.firstRow);
        out.key("calls").value(window.countedCalls);
        out.key("tokens").value(window.tokens);
        writeBooked(out, window.booked);
    });
}

Spending spendingIn(const json::value& window) {
    if (!window.is_object())
        return {};
    return {WallTime(fieldOf<Milliseconds>(window, "since")), fieldOf<std::int64_t>(window, "first_row"),
            fieldOf<int>(window, "calls"), fieldOf<std::int64_t>(window, "tokens"), bookedIn(window)};
}

void writeTally(JsonWriter& out, const BudgetTally& tally) {
    out.key("last_row").value(tally.lastRow);
    writeSpending(out.key("hour"), tally.hour);
    writeSpending(out.key("day"), tally.day);
    out.key("months").array([&] {
        for (const auto& [number, booked] : tally.months) {
            out.object([&] {
                out.key("month").value(number);
                writeBooked(out, booked);
            });
        }
    });
    if (tally.allowance != Allowance()) {
        out.key("allowance")
            .value({{"usd", tally.allowance.dollars},
                    {"tokens", tally.allowance.tokens},
                    {"calls", tally.allowance.calls},
                    {"until", tally.allowanceEnd.time_since_epoch().count()}});
    }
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

void writeCall(JsonWriter& out, const LedgerRow& row) {
    out.key("id").value(row.id);
    out.key("at").value(row.startedAt.time_since_epoch().count());
    out.key("run").text(row.runId);
    out.key("role").text(row.role);
    out.key("model").text(row.model);
    out.key("counted").value(row.counted);
    out.key("outcome").text(row.outcome);
    out.key("input").value(row.usage.input);
    out.key("cached").value(row.usage.cachedInput);
    out.key("output").value(row.usage.output);
    out.key("project").text(row.project);
    out.key("key").text(row.keyName);
    writeCost(out, row.cost);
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
    constexpr std::size_t likelyBytes = 1000;
    JsonWriter out(JsonWriter::Layout::Compact, likelyBytes);
    out.object([&] {
        writeTally(out, tally);
        if (row)
            out.key("call").object([&] { writeCall(out, *row); });
    });
    // The line break comes first, so that a torn line cannot spoil the next.
    const std::string line = '\n' + std::move(out).finish();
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
