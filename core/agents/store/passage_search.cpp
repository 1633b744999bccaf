// Ranking costs time for each passage that matches, and a common word matches nearly all of them while it adds
// little to their scores. So in a large collection only the rarer words of a query are searched for.
#include "core/agents/store/passage_search.h"

#include "core/agents/knowledge/search_terms.h"
#include "core/agents/store/passages.h"
#include "core/text/strings.h"

namespace fusion {
namespace {

constexpr std::int64_t mostMatches = 3000;
constexpr std::size_t mostSearchedPhrases = 48;

/// Each phrase after the number of its matches.
using CountedPhrases = std::vector<std::pair<std::int64_t, std::string>>;

std::vector<std::string> rarestPhrases(CountedPhrases counted, std::int64_t common) {
    constexpr std::size_t mostCommonPhrases = 3;
    std::erase_if(counted, [](const auto& each) { return each.first == 0; });
    // Of words that are all common, the longer ones say more.
    std::ranges::stable_sort(counted, {},
                             [](const auto& each) { return std::pair(each.first, -std::ssize(each.second)); });
    const bool allCommon = !counted.empty() && counted.front().first > common;
    std::vector<std::string> phrases;
    for (std::int64_t total = 0; auto& [matches, phrase] : counted) {
        total += matches;
        const bool fits = matches <= common && total <= mostMatches && phrases.size() < mostSearchedPhrases;
        if (allCommon ? phrases.size() < mostCommonPhrases : fits)
            phrases.push_back(std::move(phrase));
    }
    return phrases;
}

FoundPassages bestPassages(const Transaction& store, PassageRange range, const std::vector<std::string>& phrases,
                           int count) {
    FoundPassages found;
    const auto add = [&](const Row& row) {
        found.passages.push_back({row.text(0), row.text(1), static_cast<int>(row.integer(2)),
                                  static_cast<int>(row.integer(3)), row.text(4)});
        if (!std::ranges::contains(found.documents, row.text(0), &DocumentUse::id))
            found.documents.push_back({row.text(0), row.text(1), row.text(5)});
    };
    if (!phrases.empty()) {
        store.database.forEach(
            std::format(
                "SELECT d.id, filename, page, line, text, sha256 FROM (SELECT rowid AS id, bm25(agent_passage_terms) "
                "AS score FROM "
                "agent_passage_terms WHERE terms MATCH ? AND rowid BETWEEN ? AND ? AND {} ORDER BY score, id LIMIT ?) "
                "best "
                "CROSS JOIN agent_passages p ON p.id = best.id CROSS JOIN agent_documents d ON d.id = document_id "
                "ORDER BY score, best.id",
                isNotLoose("agent_passage_terms.rowid")),
            add, joined(phrases, " OR "), range.first, range.last, count);
    }
    return found;
}

} // namespace

QFuture<Result<FoundPassages>> searchPassages(AgentStore& store, const std::string& agentId, std::string_view query,
                                              int count) {
    constexpr std::size_t phrasesInAJob = 16;
    const auto searchSome = [agentId, count, phrases = queryPhrases(query), counted = CountedPhrases()](
                                const Transaction& job) mutable -> Result<std::optional<FoundPassages>> {
        const PassageRange range = passageRange(job, agentId);
        // Counting takes time too, and a long query has rare words to spare.
        const std::int64_t common = phrases.size() > mostSearchedPhrases ? mostMatches / 10 : mostMatches;
        if (counted.size() == phrases.size())
            return bestPassages(job, range, rarestPhrases(counted, common), count);
        for (std::size_t done = 0; done < phrasesInAJob && counted.size() < phrases.size(); ++done) {
            const std::string& phrase = phrases[counted.size()];
            counted.emplace_back(
                job.database.integer("SELECT count(*) FROM (SELECT 1 FROM agent_passage_terms WHERE terms MATCH ? "
                                     "AND rowid BETWEEN ? AND ? LIMIT ?)",
                                     phrase, range.first, range.last, common + 1),
                phrase);
        }
        return std::nullopt;
    };
    return store.inSteps<FoundPassages>(searchSome);
}

} // namespace fusion
