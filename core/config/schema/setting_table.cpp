#include "core/config/schema/setting_rows.h"
#include "core/text/strings.h"

namespace fusion::rows {

const json::value& defaultKeywords(std::string_view key) {
    static const json::value lists = parseJson(resourceText("config/keywords.json")).value();
    return member(lists, key);
}

namespace {

constexpr SettingRange anyPoints{0, 100'000};

SettingDescriptions serverRows() {
    using enum SettingType;
    const auto to = [](auto field) { return into(&Settings::server, field); };
    return {
        row("server.host", Line, "127.0.0.1", to(&ServerSettings::host), Text::tr("Address"),
            Text::tr("The IP address to listen on. 0.0.0.0 lets other computers connect.")),
        row("server.port", Whole, 8787, {0, 65535}, to(&ServerSettings::port), Text::tr("Port"),
            Text::tr("0 picks a free port.")),
        orElse(Text::tr("Generated"),
               row("server.api_key", Secret, nullptr, to(&ServerSettings::apiKey), Text::tr("Client key"),
                   Text::tr("What clients must send. Left empty, it is generated. \"none\" works on loopback only."))),
        orElse(Text::tr("Generated"),
               row("server.admin_key", Secret, nullptr, to(&ServerSettings::adminKey), Text::tr("Admin key"),
                   Text::tr("Opens the /admin routes. Left empty, it is generated."))),
        row("server.allowed_hosts", List, json::array(), to(&ServerSettings::allowedHosts), Text::tr("Allowed hosts"),
            Text::tr("Names by which clients may reach the gateway, besides the loopback names.")),
        row("server.allowed_origins", List, json::array(), to(&ServerSettings::allowedOrigins),
            Text::tr("Allowed origins"), Text::tr("Web pages that may call the gateway from a browser.")),
        row("server.max_body_mb", Whole, 32, {1, 1024}, to(&ServerSettings::maxBodyMb),
            Text::tr("Largest request (MB)"), Text::tr("A larger request is refused before it is read.")),
        row("aliases", Pairs, json::object{{"claude-*haiku*", "fusion-single"}, {"claude-*", "fusion-auto"}},
            into(&Settings::aliases), Text::tr("Aliases"),
            Text::tr("The model that answers when a client asks for another name. * stands for anything, and the "
                     "first match applies.")),
    };
}

SettingDescriptions routerRows() {
    using enum SettingType;
    const auto to = [](auto field) { return into(&Settings::router, field); };
    const auto list = [&](const char* key, auto field, const std::string& label, const std::string& help) {
        return row(key, List, defaultKeywords(key), to(field), label, help);
    };
    return {
        list("router.critical_keywords", &RouterSettings::criticalKeywords, Text::tr("Critical keywords"),
             Text::tr("Checked first. A match calls the panel and gives it more time.")),
        list("router.complex_keywords", &RouterSettings::complexKeywords, Text::tr("Complexity keywords"),
             Text::tr("Checked second. A match calls the panel.")),
        list("router.simple_keywords", &RouterSettings::simpleKeywords, Text::tr("Simple-question keywords"),
             Text::tr("Checked third. A match sends the question to one model.")),
        list("router.agent_keywords", &RouterSettings::agentKeywords, Text::tr("Coding agent keywords"),
             Text::tr("More complexity keywords, which count only in a coding agent.")),
        list("router.pushback_keywords", &RouterSettings::pushbackKeywords, Text::tr("Pushback keywords"),
             Text::tr("In a coding agent, after an answer, a match calls the panel.")),
        row("router.complex_with_tools", Line, route::review, to(&RouterSettings::complexWithTools),
            Text::tr("Panel in a coding agent"),
            Text::tr("The panel that a complexity keyword or pushback takes when the request has tools.")),
        row("router.short_message_chars", Whole, 50, {0, 1'000'000}, to(&RouterSettings::shortMessageChars),
            Text::tr("Short message (characters)"),
            Text::tr("With no keyword, a shorter message goes to one model and any other to the panel.")),
        choice<RouterScope>("router.scope", "latest", to(&RouterSettings::scope), Text::tr("Messages to read"),
                            Text::tr("The newest message that a person wrote, or all of them."),
                            {Text::tr("The newest"), Text::tr("All")}),
    };
}

SettingDescriptions assignerRows() {
    using enum SettingType;
    using Assigner = AssignerSettings;
    const auto to = [](auto field) { return into(&Settings::assigner, field); };
    return {
        row("assigner.same_family_penalty", Whole, 90, anyPoints, to(&Assigner::sameFamilyPenalty),
            Text::tr("Same-family penalty"), Text::tr("Lost for each worker already chosen from the same family.")),
        row("assigner.same_maker_penalty", Whole, 45, anyPoints, to(&Assigner::sameMakerPenalty),
            Text::tr("Same-maker penalty"), Text::tr("Lost for each worker that shares only the maker.")),
        row("assigner.unhealthy_penalty", Whole, 1000, anyPoints, to(&Assigner::unhealthyPenalty),
            Text::tr("Unhealthy penalty"), Text::tr("Lost by a model whose calls are failing.")),
        row("assigner.cheap_bonus", Whole, 20, anyPoints, to(&Assigner::cheapBonus), Text::tr("Cheap-model bonus"),
            Text::tr("Won in the three worker roles by a cheap model.")),
        row("assigner.cheap_keywords", List, json::array{"mini", "flash", "haiku", "nano"},
            to(&Assigner::cheapKeywords), Text::tr("Cheap-model keywords"),
            Text::tr("Words in an id that mark a cheap model.")),
        row("assigner.flagship_bonus", Whole, 20, anyPoints, to(&Assigner::flagshipBonus), Text::tr("Flagship bonus"),
            Text::tr("Won in the judge's role by a flagship model.")),
        row("assigner.flagship_keywords", List, json::array{"opus", "reasoner"}, to(&Assigner::flagshipKeywords),
            Text::tr("Flagship keywords"), Text::tr("Words in an id that mark a flagship model.")),
        row("assigner.strength_weight", Number, 10, {0, 1000}, to(&Assigner::strengthWeight),
            Text::tr("Strength weight"),
            Text::tr("Lost for each point of strength below the strongest model; half as much by the single model and "
                     "in a cascade. A keyword of 50 or more outranks strength, age and price.")),
        row("assigner.age_penalty", Number, 1, {0, 1000}, to(&Assigner::agePenalty), Text::tr("Age penalty"),
            Text::tr("Lost for each month that a model is older than the newest.")),
        row("assigner.price_penalty", Number, 5, {0, 1000}, to(&Assigner::pricePenalty), Text::tr("Price penalty"),
            Text::tr("Lost for each doubling of the price above the cheapest; three times as much by the single model "
                     "and in a cascade.")),
        row("assigner.include", List, json::array{"*"}, to(&Assigner::include), Text::tr("Models to include"),
            Text::tr("Only models that match get a role. * stands for anything.")),
        row("assigner.exclude", List, json::array{"*:free"}, to(&Assigner::exclude), Text::tr("Models to exclude"),
            Text::tr("Models that match never get a role. Free tiers may keep what they are sent.")),
    };
}

SettingDescriptions roleRows(const std::string& name, const json::value& temperature) {
    const std::string section = "roles." + name + '.';
    SettingDescriptions table = describeRoleSettings(temperature, defaultKeywords(section + "keywords"));
    for (SettingDescription& setting : table) {
        setting.key.insert(0, section);
        setting.store = [name, store = setting.store](SettingOwner owner, const json::value& value) {
            store(&std::get<Settings*>(owner)->roles[name], value);
        };
    }
    return table;
}

SettingDescriptions routeRows(const std::string& key, TimeLimits Settings::* route, std::array<int, 3> seconds) {
    using enum SettingType;
    return {
        row(key + ".timeout_s", Seconds, seconds[0], anyWait, into(route, &TimeLimits::timeout),
            Text::tr("Worker timeout"), Text::tr("The longest silence from a worker.")),
        row(key + ".deadline_s", Seconds, seconds[1], anyWait, into(route, &TimeLimits::deadline),
            Text::tr("Panel deadline"), Text::tr("What the workers have written by then goes to the judge.")),
        row(key + ".grace_s", Seconds, seconds[2], {0, anyWait.maximum}, into(route, &TimeLimits::grace),
            Text::tr("Grace period"), Text::tr("The wait for a silent worker once enough others have finished.")),
    };
}

SettingDescriptions panelRows() {
    using enum SettingType;
    const auto to = [](auto field) { return into(&Settings::panel, field); };
    const std::array<std::string, 3> when{Text::tr("On the critical route"), Text::tr("Always"), Text::tr("Never")};
    return {
        row("panel.max_retries", Whole, 2, {0, 10}, to(&PanelSettings::maxRetries), Text::tr("Retries"),
            Text::tr("Further tries after a timeout, a network error or a busy provider.")),
        row("panel.min_workers", Whole, 2, {1, mostWorkers}, to(&PanelSettings::minWorkers), Text::tr("Answers needed"),
            Text::tr("With fewer good answers, one model answers alone.")),
        row("panel.max_tokens", Whole, 8192, {1, 10'000'000}, to(&PanelSettings::maxTokens),
            Text::tr("Longest answer (tokens)"), Text::tr("How much each worker may write.")),
        choice<CheckpointMode>("panel.checkpoints.before_edit", "critical", to(&PanelSettings::beforeEdit),
                               Text::tr("Second look before editing"),
                               Text::tr("The panel meets again before a coding agent's first edit of a turn."), when),
        choice<CheckpointMode>("panel.checkpoints.after_failures", "always", to(&PanelSettings::afterFailures),
                               Text::tr("Second look after failures"),
                               Text::tr("The panel meets again after three failed tool results in a row."), when),
    };
}

SettingDescriptions judgeRows() {
    using enum SettingType;
    const auto to = [](auto field) { return into(&Settings::judge, field); };
    return {
        row("judge.convergence_threshold", Number, 0.12, {0, 1}, to(&JudgeSettings::convergenceThreshold),
            Text::tr("Text overlap threshold"),
            Text::tr("From this overlap on the judge merges the answers. Below it the judge arbitrates.")),
        row("judge.sections", List, json::array{"Final plan", "Verification checklist", "Next steps"},
            to(&JudgeSettings::sections), Text::tr("Answer sections"),
            Text::tr("The headings that the judge is asked for in a plan.")),
        choice<SectionsMode>(
            "judge.sections_mode", "auto", to(&JudgeSettings::sectionsMode), Text::tr("Use sections"),
            Text::tr("Automatically means only when a plan is asked for. Always also drops any other heading."),
            {Text::tr("Automatically"), Text::tr("Always"), Text::tr("Never")}),
        row("judge.timeout_s", Seconds, 120, anyWait, to(&JudgeSettings::timeout), Text::tr("Judge timeout"),
            Text::tr("The longest silence from the model that writes the reply.")),
        row("judge.thinking_timeout_s", Seconds, 600, anyWait, to(&JudgeSettings::thinkingTimeout),
            Text::tr("Thinking timeout"),
            Text::tr("How long that model may keep its connection alive without writing anything.")),
    };
}

SettingDescriptions budgetRows() {
    using enum SettingType;
    const auto to = [](auto field) { return into(&Settings::budget, field); };
    const auto assumed = [](double Price::* field) -> SettingStorer {
        return [=](SettingOwner owner, const json::value& value) {
            assign(std::get<Settings*>(owner)->budget.unknownPrice.*field, value);
        };
    };
    return {
        row("budget.hourly_call_limit", Whole, 200, anyCount, to(&BudgetSettings::hourlyCallLimit),
            Text::tr("Calls an hour"), Text::tr("A fused request makes four calls. Tool steps do not count.")),
        row("budget.daily_call_limit", Whole, 2000, anyCount, to(&BudgetSettings::dailyCallLimit),
            Text::tr("Calls a day"), Text::tr("Call limits never refuse a request.")),
        row("budget.auto_downgrade_at", Number, 0.9, {0, 1}, to(&BudgetSettings::autoDowngradeAt),
            Text::tr("Downgrade mark"), Text::tr("From this share of any limit on, one model answers alone.")),
        orElse(Text::tr("No limit"),
               row("budget.daily_cost_limit", Number, nullptr, anyDollars, to(&BudgetSettings::dailyCostLimit),
                   Text::tr("Cost a day (US$)"), Text::tr("The most that all calls of one day may cost."))),
        orElse(Text::tr("No limit"), row("budget.monthly_cost_limit", Number, nullptr, anyDollars,
                                         to(&BudgetSettings::monthlyCostLimit), Text::tr("Cost a month (US$)"),
                                         Text::tr("The most that all calls of one calendar month may cost."))),
        orElse(Text::tr("No limit"), row("budget.daily_token_limit", Whole, nullptr, {0, anyTokens.maximum},
                                         to(&BudgetSettings::dailyTokenLimit), Text::tr("Tokens a day"),
                                         Text::tr("Counts the input and output of every call."))),
        choice<OnLimit>("budget.on_limit", "refuse", to(&BudgetSettings::onLimit), Text::tr("At the limit"),
                        Text::tr("What happens to requests once the cost or token limit is reached."),
                        {Text::tr("Use one model"), Text::tr("Refuse")}),
        row("budget.unknown_price.input", Number, 5, anyDollars, assumed(&Price::input),
            Text::tr("Assumed input price"),
            Text::tr("US dollars for a million tokens, for a model with no known price.")),
        row("budget.unknown_price.output", Number, 25, anyDollars, assumed(&Price::output),
            Text::tr("Assumed output price"),
            Text::tr("US dollars for a million tokens, for a model with no known price.")),
        orElse(Text::tr("This machine alone"),
               row("budget.store", Line, nullptr, to(&BudgetSettings::store), Text::tr("Team store"),
                   Text::tr("A redis:// or rediss:// address. Gateways with the same one share their limits."))),
        choice<CatalogueRefresh>("catalogue.refresh", "weekly", into(&Settings::catalogue, &CatalogueSettings::refresh),
                                 Text::tr("Refresh prices"),
                                 Text::tr("Downloads current prices and limits from models.dev."),
                                 {Text::tr("Weekly"), Text::tr("Never")}),
    };
}

SettingDescriptions healthRows() {
    using enum SettingType;
    const auto to = [](auto field) { return into(&Settings::health, field); };
    return {
        choice<ProbeMode>("health.probe", "candidates", to(&HealthSettings::probe), Text::tr("Models to probe"),
                          Text::tr("A probe is a paid one-word question. Candidates are each role's three best."),
                          {Text::tr("Candidates"), Text::tr("All"), Text::tr("None")}),
        row("health.interval_s", Seconds, 300, anyWait, to(&HealthSettings::interval), Text::tr("Probe interval"),
            Text::tr("The time between rounds of probes.")),
        row("health.timeout_s", Seconds, 15, anyWait, to(&HealthSettings::timeout), Text::tr("Probe timeout"),
            Text::tr("A model that takes longer counts as unhealthy.")),
    };
}

SettingDescriptions loggingRows() {
    using enum SettingType;
    const auto to = [](auto field) { return into(&Settings::logging, field); };
    return {
        row("logging.enabled", Flag, true, to(&LoggingSettings::enabled), Text::tr("Save runs"),
            Text::tr("Keeps each run's question and answers on this computer.")),
        orElse(Text::tr("In the data folder"),
               row("logging.dir", Line, nullptr, to(&LoggingSettings::dir), Text::tr("Runs folder"),
                   Text::tr("Left empty, it is runs/ in the data folder."))),
        row("logging.retention_days", Whole, 7, {1, 36'500}, to(&LoggingSettings::retentionDays),
            Text::tr("Days to keep"), Text::tr("Older runs are deleted.")),
        row("logging.max_size_mb", Whole, 2000, {1, 100'000'000}, to(&LoggingSettings::maxSizeMb),
            Text::tr("Largest size (MB)"), Text::tr("Past this size the oldest runs are deleted.")),
        row("privacy.mask_secrets", Flag, true, into(&Settings::privacy, &PrivacySettings::maskSecrets),
            Text::tr("Mask secrets"),
            Text::tr("Advisers and records get placeholders for API keys, tokens and passwords.")),
    };
}

} // namespace
} // namespace fusion::rows

fusion::SettingDescriptions fusion::describeSettings() {
    using namespace rows;
    SettingDescriptions all;
    for (const SettingDescriptions& section :
         {serverRows(), routerRows(), assignerRows(), roleRows(role::architect, 0.4), roleRows(role::implementer, 0.3),
          roleRows(role::critic, 0.5), roleRows(role::judge, nullptr), roleRows(role::single, nullptr),
          routeRows("routes.fast", &Settings::fast, {30, 120, 15}),
          routeRows("routes.critical", &Settings::critical, {60, 200, 60}), panelRows(), judgeRows(), budgetRows(),
          healthRows(), loggingRows(), describeAgentSettings()})
        all.insert(all.end(), section.begin(), section.end());
    return all;
}
