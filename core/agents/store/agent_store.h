#pragma once

#include "core/config/secrets/redactor.h"
#include "core/storage/storage.h"
#include "core/time/background.h"
#include "core/time/clock.h"

namespace fusion {

/// How much all anonymous runs may take, and whether the oldest may be deleted to stay within it.
struct AnonymousRoom {
    std::int64_t bytes = 0;
    bool mayDelete = false;

    bool operator==(const AnonymousRoom&) const = default;
};

/// What a job on the agents' tables works with. It exists only on the storage thread.
struct Transaction {
    Database& database;
    QString filesFolder;
    WallTime now;
    Redactor redactor;
    AnonymousRoom anonymousRoom;
};

/// Runs jobs on the agents' tables and files. A job is all or nothing, and is made of the functions in this
/// folder: `store.change(publishAgent, id)`. The runtime owns it, on the gateway's thread.
class AgentStore : public QObject {
    Q_OBJECT

public:
    AgentStore(Storage& storage, Clock& clock) : storage_(storage), clock_(clock) {}

    void setRedactor(Redactor redactor) { redactor_ = std::move(redactor); }
    const Redactor& redactor() const { return redactor_; }
    void setAnonymousRoom(AnonymousRoom room);
    QString filesFolder() const { return storage_.folder() + "/files"; }
    /// Deletes the files and passages that nothing refers to any more, a few at a time.
    void sweep();

    /// The job returns a Result, which arrives once all that it wrote is on disk.
    template <typename Job, typename... Values>
    auto query(Job job, Values... values) {
        return onThisThread(storage_.transact(bound(std::move(job), std::move(values)...)));
    }

    /// The same for a job that changes an agent or what belongs to it.
    template <typename Job, typename... Values>
    auto change(Job job, Values... values) {
        return query(std::move(job), std::move(values)...)
            .then(this, [this](std::invoke_result_t<Job, const Transaction&, Values...> outcome) {
                if (outcome) {
                    emit changed();
                    sweep();
                }
                return outcome;
            });
    }

    /// For long work. The job does a little of it, and is called again until it gives a value, with the turns of
    /// other jobs between. Each call is all or nothing.
    template <typename Value>
    QFuture<Result<Value>> inSteps(std::function<Result<std::optional<Value>>(const Transaction&)> job) {
        const auto promise = std::make_shared<QPromise<Result<Value>>>();
        promise->start();
        takeStep(std::make_shared<decltype(job)>(std::move(job)), promise);
        return promise->future();
    }

    /// For a job that nobody waits for.
    template <typename Job, typename... Values>
    void post(Job job, Values... values) {
        storage_.post(bound(std::move(job), std::move(values)...));
    }

signals:
    void changed();

private:
    template <typename Job, typename Value>
    void takeStep(const std::shared_ptr<Job>& job, const std::shared_ptr<QPromise<Result<Value>>>& promise) {
        query([job](const Transaction& store) {
            return (*job)(store);
        }).then(this, [this, job, promise](const Result<std::optional<Value>>& outcome) {
            if (outcome && !*outcome)
                return takeStep(job, promise);
            promise->addResult(outcome.transform([](const auto& value) { return value.value_or(Value()); }));
            promise->finish();
        });
    }

    template <typename Job, typename... Values>
    auto bound(Job job, Values... values) const {
        return [job = std::move(job), ... values = std::move(values), folder = filesFolder(), now = clock_.now(),
                redactor = redactor_, room = anonymousRoom_](Database& database) {
            const Transaction transaction{database, folder, now, redactor, room};
            return job(transaction, values...);
        };
    }

    Storage& storage_;
    Clock& clock_;
    Redactor redactor_;
    AnonymousRoom anonymousRoom_;
    int sweepsWanted_ = 0;
};

inline std::unexpected<Error> notFound(std::string message) {
    return std::unexpected(Error{.kind = ErrorKind::NotFound, .status = 404, .message = std::move(message)});
}

inline std::unexpected<Error> conflict(std::string message) {
    return std::unexpected(Error{.kind = ErrorKind::InvalidRequest, .status = 409, .message = std::move(message)});
}

inline WallTime timeAt(const Row& row, int column) {
    return WallTime(Milliseconds(row.integer(column)));
}

} // namespace fusion
