#pragma once

#include "benchmarks/load/report.h"
#include "core/storage/private_files.h"
#include "tests/e2e/spending_rig.h"
#include "tests/support/gateway_process.h"

#include <QTest>
#include <QTimer>

#include <random>

namespace fusion {

/// A gateway with a cost limit, and a provider that keeps its own bill. One call in ten fails.
class CapTrial {
public:
    explicit CapTrial(unsigned seed) : random(seed) {
        gateway.provider.onCall([this](FakeCall& call) {
            const auto fate = random() % 20;
            if (fate == 0)
                return call.fail(400, "Refused");
            bill_ += inputTokens * dollarsPerToken;
            if (fate == 1)
                return call.text("Cut").end();
            const auto output = static_cast<std::int64_t>(1 + random() % longestOutput);
            QTimer::singleShot(static_cast<int>(random() % 20), &call, [this, &call, output] {
                bill_ += static_cast<double>(output) * dollarsPerToken;
                call.text("A").finish(StopReason::EndTurn, {.input = inputTokens, .output = output});
            });
        });
    }

    /// For the next start.
    void allowMore(double dollars) {
        limit_ = std::max(limit_, booked_) + dollars;
        configure(limit_);
    }

    void configure(double limit, const std::string& store = {}) const {
        json::value changes =
            parseJson(dearModels(R"({"hourly_call_limit": 1000000, "daily_call_limit": 1000000})", 100)).value();
        changes.set_at_pointer("/budget/daily_cost_limit", limit);
        changes.set_at_pointer("/budget/store", store);
        changes.set_at_pointer("/panel/max_tokens", longestOutput);
        writePrivateFile(gateway.configFile(), rigConfiguration(gateway.provider, writeJson(changes))).value();
    }

    std::string request() {
        constexpr std::array models{"fusion-single", "fusion-fast", "fake/spare"};
        const std::string text = std::format("{:x<{}}", random(), inputTokens * 4);
        const json::object fields{{"max_tokens", longestOutput}, {"stream", random() % 2 == 0}};
        return GatewayProcess::post("/v1/chat/completions",
                                    chatBody(models.at(random() % models.size()), text, writeJson(fields)));
    }

    /// With the gateway running and idle.
    void check() {
        const json::value budget = gateway.admin("/admin/status").at("budget");
        booked_ = numberAt(budget, "day_cost_usd").value();
        timesAtCap_ += boolAt(budget, "refusing") == true ? 1 : 0;
        furthestOver_ = std::max(furthestOver_, bill_ - limit_);
        QCOMPARE_LE(bill_, limit_ + dearestCall);
        QCOMPARE_GE(booked_ + 1e-6, bill_);
        QCOMPARE_GE(budget.at_pointer("/day/used").as_int64(), std::ssize(gateway.provider.calls()));
    }

    void conclude() const {
        report("The cap was met {} times. The provider billed ${:.2f} for {} calls, and the ledger holds ${:.2f}. The "
               "bill "
               "was at most ${:.2f} over the limit, and one call costs up to ${:.2f}",
               timesAtCap_, bill_, gateway.provider.calls().size(), booked_, furthestOver_, dearestCall);
        QCOMPARE_GT(timesAtCap_, 0);
    }

    double bill() const { return bill_; }

    std::mt19937 random;
    GatewayProcess gateway;

    static constexpr std::int64_t inputTokens = 1000;
    static constexpr std::int64_t longestOutput = 4000;
    static constexpr double dollarsPerToken = 100 / 1e6;
    static constexpr double dearestCall = (inputTokens + longestOutput) * dollarsPerToken;

private:
    double limit_ = 0;
    double bill_ = 0;
    double booked_ = 0;
    double furthestOver_ = 0;
    int timesAtCap_ = 0;
};

} // namespace fusion
