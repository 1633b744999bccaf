// Inputs, and the storage and rag bindings.
#include "core/agents/agent_runtime.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "tests/e2e/agent_rig.h"
#include "tests/runner/test_runner.h"

#include <QStringEncoder>
#include <QTest>

namespace fusion {

class AgentFilesTest : public QObject {
    Q_OBJECT

private slots:
    void wrongInputsAreAllNamedBeforeAnythingIsSpent();
    void formDataAndJsonGiveOnePromptAndOneStoredFile();
    void aFileAsPeopleSaveItReadsLikeACleanOne();
    void aPdfIsReadAndAScanEndsWithAWholeRecord();
    void aRunWhoseInputsCannotBeSavedSpendsNothing();
    void passagesAreFoundInBothLanguagesAndCited();
    void ragUsesTheRunsOwnAgentUnlessItNamesAnother();
    void aDocumentIsReplacedByNameAndOldRunsKeepItsPassages();
    void aRareWordWinsInALargeCollection();
    void anEmptyFileAStrayByteAndAWordDocumentAreInputs();
    void aDocumentIsSearchedWholeOrNotAtAll();
    void aDocumentOfAnEarlierReleaseIsCutAgain();
};

#ifndef Q_MOC_RUN
namespace {

std::string draftOfEveryInput() {
    return draftWith(R"({"instructions": "Check {{diff}} for {{topic}}.", "bindings": {"storage": {"max_file_mb": 1}},
        "inputs": [{"key": "topic", "type": "text"}, {"key": "diff", "type": "file", "required": true},
                   {"key": "limits", "type": "json", "schema": {"type": "object", "required": ["most"]}},
                   {"key": "shot", "type": "image"}]})");
}

QStringList storedFiles(const AgentRig& rig) {
    return QDir(rig.options().dataFolder + "/files").entryList(QDir::Files);
}

std::int64_t numberFrom(AgentRig& rig, const std::string& sql) {
    const auto ask = [sql](const Transaction& store) { return Result<std::int64_t>(store.database.integer(sql)); };
    return resultOf(rig.gateway->agents().store().query(ask)).value();
}

/// The sources of the passages that a run finds, best first.
std::string sourcesFor(AgentRig& rig, const std::string& agent, const std::string& topic) {
    const json::value run = rig.run(agent, R"({"topic": ")" + topic + "\"}");
    std::string sources;
    for (const json::value& passage : arrayAt(run.at("governance_context"), "passages"))
        sources +=
            std::format("{}:{}:{} ", textAt(passage, "/filename"), textAt(passage, "/page"), textAt(passage, "/line"));
    return sources;
}

} // namespace

void AgentFilesTest::wrongInputsAreAllNamedBeforeAnythingIsSpent() {
    AgentRig rig;
    const std::string agent = rig.published(draftOfEveryInput());
    const ClientCall& call = rig.startRun(agent, R"({"topic": 5, "limits": {}, "shot": "x", "colour": "red"})").wait();
    QCOMPARE(call.status, 422);
    QCOMPARE(textAt(call.document(), "/error/param"), "topic,diff,limits,shot,colour");
    const ClientCall& large = rig.upload(agent + "/fusion-runs", {{"diff", "a.diff", QByteArray((1 << 20) + 1, 'a')}});
    QVERIFY(large.status == 422 && large.errorMessage().starts_with("diff: is larger than 1 MB"));
    QVERIFY(rig.admin("POST", agent + "/fusion-runs", R"({"input_item_list": [{"key": "diff", "base64": "%%"}]})")
                .wait()
                .errorMessage()
                .starts_with("diff: is not valid base64"));
    QCOMPARE(rig.admin("POST", agent + "/fusion-runs",
                       "--cut\r\nContent-Disposition: form-data; name=\"diff\"\r\n\r\nhalf",
                       {{"content-type", "multipart/form-data; boundary=cut"}})
                 .wait()
                 .status,
             400);
    QCOMPARE(rig.admin("POST", agent + "/fusion-runs", {}, {{"content-length", "40000000"}}).wait().status, 413);
    QVERIFY(rig.provider.calls().empty() && storedFiles(rig).isEmpty());
    QCOMPARE(textAt(rig.ask("GET", agent + "/fusion-runs"), "/data"), "[]");
}

void AgentFilesTest::formDataAndJsonGiveOnePromptAndOneStoredFile() {
    AgentRig rig;
    const std::string agent = rig.published(draftOfEveryInput());
    const json::value run =
        rig.upload(agent + "/fusion-runs", {{"topic", "", "{{diff}}"},
                                            {"diff", "../../escape.diff", "+锁 {{topic}}\r\n--cu\n"},
                                            {"limits", "", R"({"most": 2})"},
                                            {"shot", "s.png", tinyPng()}})
            .document();
    const json::value task = rig.provider.lastCall().body.at_pointer("/messages/1/content");
    QVERIFY(textAt(task, "/0/text")
                .starts_with("Check \n<input key=\"diff\" filename=\"escape.diff\">\n+锁 "
                             "{{topic}}\n--cu\n</input>\n for {{diff}}."));
    QVERIFY(textAt(task, "/0/text").contains("<input key=\"limits\">\n{\"most\":2}"));
    QCOMPARE(textAt(task, "/1/image_url/url"), "data:image/png;base64," + tinyPng().toBase64().toStdString());
    QCOMPARE(rig.admin("GET", textAt(run, "/input_item_list/1/download_url")).wait().body, "+锁 {{topic}}\r\n--cu\n");

    rig.ask(
        "POST", agent + "/fusion-runs",
        std::format(
            R"({{"input_item_list": [{{"key": "topic", "value": "{{{{diff}}}}"}}, {{"key": "limits", "value": {{"most": 2}}}},
                {{"key": "diff", "filename": "C:\\work\\escape.diff", "base64": "{}"}}, {{"key": "shot", "base64": "{}"}}]}})",
            QByteArray("+锁 {{topic}}\r\n--cu\n").toBase64().toStdString(), tinyPng().toBase64().toStdString()));
    QCOMPARE(rig.provider.lastCall().body.at_pointer("/messages/1/content"), task);
    QCOMPARE(storedFiles(rig).size(), 2);
    QVERIFY(storedFiles(rig).contains(textAt(run, "/input_item_list/1/sha256").c_str()));
    QVERIFY(!QFileInfo::exists(rig.folder.filePath("escape.diff")));

    writeRecordFile(rig.options().dataFolder + "/files/" + textAt(run, "/input_item_list/1/sha256").c_str(), "Other")
        .value();
    QVERIFY(
        rig.admin("GET", textAt(run, "/input_item_list/1/download_url")).wait().errorMessage().contains("has changed"));
}

void AgentFilesTest::aFileAsPeopleSaveItReadsLikeACleanOne() {
    AgentRig rig;
    const std::string runs = rig.published(draftOfEveryInput()) + "/fusion-runs";
    std::set<std::string> prompts;
    for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
        const auto saved = [&](const QString& text) -> QByteArray {
            return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
        };
        QCOMPARE(rig.upload(runs, {{"diff", "a", saved("一\r\ntwo\r\n")}, {"limits", "b", saved("{\"most\": 1}\r\n")}})
                     .status,
                 201);
        QCOMPARE(rig.admin("POST", runs, QByteArrayView(saved(R"({"input_item_list": [{"key": "diff", "filename": "a",
            "value": "一\ntwo\n"}, {"key": "limits", "value": {"most": 1}}]})")))
                     .wait()
                     .status,
                 201);
    }
    for (const FakeCall* call : rig.provider.calls())
        prompts.insert(call->rawBody);
    QCOMPARE(prompts.size(), 1U);
    QVERIFY(rig.upload(runs, {{"diff", "gbk.txt", "\xCB\xF8\xB6\xA8"}}).errorMessage().contains("Save it as UTF-8"));
}

void AgentFilesTest::aPdfIsReadAndAScanEndsWithAWholeRecord() {
    AgentRig rig;
    const std::string runs = rig.published(draftOfEveryInput()) + "/fusion-runs";
    const json::value read = rig.upload(runs, {{"diff", "a.pdf", pdfWith({"Total due: 42", "", "合计"})}}).document();
    QVERIFY(textAt(rig.provider.lastCall().body, "/messages/1/content")
                .contains("[page 1]\nTotal due: 42\n[page 2]\n\n[page 3]\n合计"));
    QVERIFY(warningsOf(read).contains("no text on 1 of its 3 pages"));
    for (const auto& [bytes, cause] : {std::pair(pdfWith({""}), "diff: a.pdf is a PDF with no text"),
                                       {"%PDF-1.4 and no more", "diff: a.pdf is a damaged PDF"}}) {
        const json::value run = rig.upload(runs, {{"diff", "a.pdf", bytes}}).document();
        QVERIFY2(textAt(run, "/error/message").starts_with(cause), cause);
        QCOMPARE(stageLetters(run), "dddddfsssssssss");
        QCOMPARE(rig.admin("GET", textAt(run, "/input_item_list/0/download_url")).wait().body, bytes.toStdString());
    }
    QCOMPARE(rig.provider.calls().size(), 1U);
}

void AgentFilesTest::aRunWhoseInputsCannotBeSavedSpendsNothing() {
    AgentRig rig;
    const std::string agent = rig.published(draftOfEveryInput());
    writeRecordFile(rig.options().dataFolder + "/files", "A file is in the way").value();
    const ClientCall& call = rig.startRun(agent, R"({"topic": "a", "diff": "b"})").wait();
    QVERIFY(call.status == 500 && call.errorMessage().starts_with("Cannot create the folder"));
    QVERIFY(rig.provider.calls().empty());
    QCOMPARE(textAt(rig.ask("GET", agent + "/fusion-runs"), "/data"), "[]");
}

void AgentFilesTest::passagesAreFoundInBothLanguagesAndCited() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith(R"({"bindings": {"rag": {"top_k": 1}}})"));
    QVERIFY(warningsOf(rig.run(agent)).contains("no documents"));
    const std::string documents = agent + "/documents";
    rig.upload(documents, {{"file", "guide.md",
                            "# Updates\n\nDevices update at night.\n\n# Batteries\n\nA battery lasts a week."}});
    rig.upload(documents, {{"file", "手册.txt", "设备升级失败时会自动回滚到旧分区。"}});
    rig.upload(documents,
               {{"file", "terms.pdf", pdfWith({"Delivery is free.", "Refunds take ten days.", "保修期为两年"})}});
    QCOMPARE(rig.upload(documents, {{"file", "scan.pdf", pdfWith({""})}}).status, 422);
    QCOMPARE(sourcesFor(rig, agent, "How long do batteries last?"), "guide.md:0:5 ");
    QCOMPARE(sourcesFor(rig, agent, "回滚"), "手册.txt:0:1 ");
    QCOMPARE(sourcesFor(rig, agent, "区"), "手册.txt:0:1 ");
    QCOMPARE(sourcesFor(rig, agent, "请问保修多久？"), "terms.pdf:3:1 ");
    QCOMPARE(sourcesFor(rig, agent, R"(\"NEAR( * OR -)"), "");
    QCOMPARE(sourcesFor(rig, agent, "ＲＥＦＵＮＤ"), "terms.pdf:2:1 ");
    QVERIFY(textAt(rig.provider.lastCall().body, "/messages/1/content")
                .contains("<passage source=\"terms.pdf, page 2\">\nRefunds take ten days.\n</passage>"));
}

void AgentFilesTest::ragUsesTheRunsOwnAgentUnlessItNamesAnother() {
    AgentRig rig;
    const std::string library = rig.published(draftWith(R"({"bindings": {"rag": {}}})"));
    const std::string own = rig.published(draftWith(R"({"bindings": {"rag": {}}})"));
    const std::string borrower =
        rig.published(draftWith(R"({"bindings": {"rag": {"agent_id": ")" + library.substr(8) + "\"}}}"));
    for (const auto& [agent, name] : {std::pair(library, "shared"), {own, "own"}, {borrower, "unused"}})
        rig.upload(agent + "/documents", {{"file", name, QByteArray("Locks, ") + name}});
    QCOMPARE(sourcesFor(rig, own, "locks"), "own:0:1 ");
    QCOMPARE(sourcesFor(rig, borrower, "locks"), "shared:0:1 ");
    rig.ask("DELETE", library);
    QVERIFY(textAt(rig.run(borrower), "/error/message").starts_with("bindings.rag.agent_id: There is no agent"));
    QCOMPARE(rig.admin("POST", borrower + "/publish").wait().status, 422);
}

void AgentFilesTest::aDocumentIsReplacedByNameAndOldRunsKeepItsPassages() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith(R"({"bindings": {"rag": {}}})"));
    rig.ask("POST", agent + "/documents", R"({"filename": "a.md", "text": "Locks are red."})");
    const json::value run = rig.run(agent, R"({"topic": "locks"})");
    const json::value newer =
        rig.ask("POST", agent + "/documents", R"({"filename": "a.md", "text": "Keys are blue."})");
    QCOMPARE(sourcesFor(rig, agent, "locks") + sourcesFor(rig, agent, "keys"), "a.md:0:1 ");
    QTRY_COMPARE(storedFiles(rig), QStringList{textAt(newer, "/sha256").c_str()});
    rig.ask("DELETE", agent + "/documents/" + textAt(newer, "/id"));
    QCOMPARE(sourcesFor(rig, agent, "keys"), "");
    QTRY_VERIFY(storedFiles(rig).isEmpty());
    QCOMPARE(
        textAt(rig.ask("GET", agent + "/fusion-runs/" + textAt(run, "/id")), "/governance_context/passages/0/text"),
        "Locks are red.");
}

void AgentFilesTest::aRareWordWinsInALargeCollection() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith(R"({"bindings": {"rag": {"top_k": 1}}})"));
    rig.upload(agent + "/documents",
               {{"file", "a.md", QByteArray("# The part\nIt is in the box.\n").repeated(3100) + "# Zebra\nStripes"}});
    QCOMPARE(sourcesFor(rig, agent, "Is the zebra in the box?"), "a.md:0:6201 ");
    QCOMPARE(sourcesFor(rig, agent, "the box"), "a.md:0:1 ");
}

void AgentFilesTest::anEmptyFileAStrayByteAndAWordDocumentAreInputs() {
    AgentRig rig;
    const std::string runs = rig.published(draftOfEveryInput()) + "/fusion-runs";
    const auto prompt = [&] { return textAt(rig.provider.lastCall().body, "/messages/1/content"); };
    QCOMPARE(textAt(rig.upload(runs, {{"diff", "a.diff", ""}}).document(), "/status"), "succeeded");
    QVERIFY(prompt().contains("filename=\"a.diff\">\n\n</input>"));
    QCOMPARE(rig.upload(runs, {{"diff", "", ""}}).errorMessage(), "diff: must not be empty.");

    const json::value run =
        rig.upload(runs, {{"diff", "a.diff", "+锁 caf\xE9 é"}, {"topic", "", "na\xEFve"}}).document();
    QVERIFY(prompt().contains("+锁 caf\uFFFD é") && prompt().contains("for na\uFFFDve"));
    QVERIFY(warningsOf(run).contains("diff: a.diff has bytes that") &&
            warningsOf(run).contains("topic: has bytes that"));

    rig.upload(runs, {{"diff", "a.docx", docxWith(wordTable({{"Item", "Price"}, {"Bolt", "2"}}))}});
    QVERIFY(prompt().contains("| Item | Price |\n| --- | --- |\n| Bolt | 2 |"));
}

void AgentFilesTest::aDocumentIsSearchedWholeOrNotAtAll() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith(R"({"bindings": {"rag": {"top_k": 1}}})"));
    const std::string passages = "SELECT count(*) FROM agent_passages";
    rig.upload(agent + "/documents", {{"file", "a.md", "\nA zebra is a horse with stripes."}});
    const auto replace = [&] {
        const auto added =
            rig.gateway->agents().addDocument(agent.substr(8), "a.md", QByteArray("# Zebra\nzebra\n").repeated(20'000));
        while (numberFrom(rig, passages) < 50) {
        }
        return added;
    };
    // Other work gets its turn while the new passages are stored, and still finds the old ones.
    const auto halfway = replace();
    QCOMPARE(sourcesFor(rig, agent, "zebra"), "a.md:0:2 ");
    QVERIFY(!halfway.isFinished());
    rig.stop();
    rig.start();
    QTRY_COMPARE(numberFrom(rig, passages), 1);
    QCOMPARE(sourcesFor(rig, agent, "zebra"), "a.md:0:2 ");

    QCOMPARE(resultOf(replace())->passages, 20'000);
    QCOMPARE(sourcesFor(rig, agent, "zebra") + sourcesFor(rig, agent, "horse"), "a.md:0:1 ");
    QTRY_COMPARE(numberFrom(rig, passages), 20'000);
    QTRY_COMPARE(storedFiles(rig).size(), 1);
}

void AgentFilesTest::aDocumentOfAnEarlierReleaseIsCutAgain() {
    AgentRig rig;
    const std::string agent = rig.published(draftWith(R"({"bindings": {"rag": {"top_k": 1}}})"));
    QByteArray sheet = "name,price,stock\n";
    for (int row = 1; row <= 1000; ++row)
        sheet += "part" + QByteArray::number(row) + ",2,3\n";
    const json::value document = rig.upload(agent + "/documents", {{"file", "a.csv", sheet}}).document();
    rig.upload(agent + "/documents", {{"file", "lost.md", "Its file is lost."}});
    QVERIFY(QFile::remove(rig.options().dataFolder + "/files/" + sha256Of("Its file is lost.").c_str()));
    numberFrom(rig, "UPDATE agent_passages SET text = replace(text, 'name,price,stock', '')");
    numberFrom(rig, "INSERT INTO stale_documents SELECT id FROM agent_documents");
    rig.stop();
    rig.start();
    QTRY_COMPARE(numberFrom(rig, "SELECT count(*) FROM stale_documents"), 0);
    const json::value run = rig.run(agent, R"({"topic": "part900"})");
    const std::string passage = textAt(run, "/governance_context/passages/0/text");
    QVERIFY2(passage.starts_with("name,price,stock\npart") && passage.contains("\npart900,2,3"), passage.c_str());
    QCOMPARE(arrayAt(run.at("governance_context"), "documents").size(), 1U);
    QCOMPARE(rig.ask("GET", agent + "/documents").at_pointer("/data/0"), document);
    QCOMPARE(sourcesFor(rig, agent, "lost"), "lost.md:0:1 ");
}
#endif

FUSION_TEST(AgentFilesTest)

} // namespace fusion

#include "agent_files_test.moc"
