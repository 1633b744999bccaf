#include "core/fusion/seating/model_wait.h"

namespace fusion {

void whenModelsAreKnown(ModelRegistry& registry, Clock& clock, QObject& context, const std::function<void()>& step) {
    constexpr std::chrono::seconds longestWait{15};
    if (!registry.loading())
        return step();
    auto* waiting = new QObject(&context);
    const auto proceed = [waiting, step, done = std::make_shared<bool>(false)] {
        waiting->deleteLater();
        if (!std::exchange(*done, true))
            step();
    };
    QObject::connect(&registry, &ModelRegistry::changed, waiting,
                     [&registry, proceed, patience = clock.after(longestWait, proceed)] {
                         if (!registry.loading())
                             proceed();
                     });
}

} // namespace fusion
