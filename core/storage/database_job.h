#pragma once

#include <concepts>
#include <memory>

namespace fusion {

class Database;

/// Stands for std::move_only_function<void(Database&)>, which libc++ lacks.
class DatabaseJob {
public:
    template <std::invocable<Database&> Work>
    DatabaseJob(Work work) : held_(std::make_unique<Holder<Work>>(std::move(work))) {}

    void operator()(Database& database) { held_->run(database); }

private:
    struct Held {
        virtual ~Held() = default;
        virtual void run(Database& database) = 0;
    };

    template <typename Work>
    struct Holder final : Held {
        explicit Holder(Work given) : work(std::move(given)) {}
        void run(Database& database) override { work(database); }

        Work work;
    };

    std::unique_ptr<Held> held_;
};

} // namespace fusion
