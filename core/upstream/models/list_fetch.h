#pragma once

#include "core/upstream/calls/key_choice.h"
#include "core/upstream/http/download.h"
#include "core/upstream/models/model_facts.h"
#include "core/upstream/upstream.h"

#include <set>

namespace fusion {

struct ListedModel {
    std::string id;
    ModelFacts facts;

    bool operator==(const ListedModel&) const = default;
};

/// The models that the provider's settings name, in place of a list.
std::vector<ListedModel> givenModels(const ProviderSettings& provider);

/// Asks a provider for its models, page by page. Its creator owns it, and may destroy it inside `done`.
class ListFetch {
public:
    using Done = std::function<void(Result<std::vector<ListedModel>>)>;

    ListFetch(Upstream& upstream, ProviderSettings provider, Done done);

private:
    void fetchPage();
    void readPage(const Result<HttpReply>& reply);
    Error refusal(const HttpReply& reply) const;
    void fail(Error error);

    Upstream& upstream_;
    ProviderSettings provider_;
    KeyChoice keys_;
    Done done_;
    std::string afterId_;
    std::string url_;
    std::unique_ptr<Download> download_;
    std::vector<ListedModel> models_;
    std::set<std::string> seen_;
    int pages_ = 0;
};

} // namespace fusion
