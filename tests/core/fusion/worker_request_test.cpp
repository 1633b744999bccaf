#include "core/fusion/panel/worker_request.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

class WorkerRequestTest : public QObject {
    Q_OBJECT

private slots:
    void theStatedWindowHoldsTheQuestionWhole() {
        Settings settings;
        settings.panel.maxTokens = 8192;
        for (const std::size_t size : {8'000, 40'000, 900'000}) {
            const std::string question(size, 'q');
            const Request view{.messages = {textMessage(Speaker::System, std::string(20'000, 's')),
                                            textMessage(Speaker::User, "Hello"), textMessage(Speaker::Assistant, "Hi"),
                                            textMessage(Speaker::User, question),
                                            textMessage(Speaker::Assistant, "The answer starts")}};
            ModelInfo model;
            model.contextWindow = windowForQuestion(view, "Find faults.", settings);
            const WorkerRequest whole = workerRequest({}, "Find faults.", view, model, settings);
            QVERIFY(!whole.questionCut && whole.warnings.empty());
            QVERIFY(textOf(whole.request.messages.back().parts).contains(question));

            model.contextWindow = *model.contextWindow * 8 / 10;
            const WorkerRequest cut = workerRequest({}, "Find faults.", view, model, settings);
            QVERIFY(cut.questionCut && cut.warnings.size() == 1);
        }
    }
};

FUSION_TEST(WorkerRequestTest)

} // namespace fusion

#include "worker_request_test.moc"
