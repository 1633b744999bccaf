#include "core/protocol/client_codec.h"
#include "core/text/strings.h"
#include "tests/core/upstream/call_rig.h"
#include "tests/runner/test_runner.h"

#include <QTest>

namespace fusion {

/// Refusals that another form of the request cures. JSON is written with apostrophes here.
class RefusalsTest : public QObject {
    Q_OBJECT

    struct Rig : CallRig {
        explicit Rig(Protocol protocol = Protocol::Chat) { provider.protocol = protocol; }

        /// The provider refuses any body that holds this text, unless it also holds the cure.
        void refuse(const std::string& text, const std::string& message, const std::string& cure = "\x01") {
            rules.push_back({text, message, cure});
            fake.onCall([this](FakeCall& call) {
                const std::string body = replaced(call.rawBody, "\"", "'");
                for (const auto& [refused, words, unless] : rules) {
                    if (body.contains(refused) && !body.contains(unless))
                        return call.fail(400, words);
                }
                call.answer("Fine");
            });
        }

        /// The number of attempts that a request with these members takes, or the error.
        std::string ask(const std::string& members, Protocol origin = Protocol::Chat) {
            const std::string messages =
                members.contains("'messages'") ? "" : "'messages':[{'role':'user','content':'Hi'}],";
            request = clientCodec(origin)
                          .decodeRequest(replaced("{'model':'m'," + messages + members + "}", "'", "\""))
                          .value();
            const WatchedCall& call = run();
            return call.outcome() == "Fine" ? std::to_string(call.attempts.size()) : call.outcome();
        }

        std::string sent(std::string_view pointer) const {
            boost::system::error_code missing;
            const json::value* found = fake.lastCall().body.find_pointer(pointer, missing);
            return found ? replaced(replaced(writeJson(*found), "\\\"", "`"), "\"", "'") : "absent";
        }

        std::string warnings() const { return joined(calls.back().result.value().value().warnings, " "); }

        std::vector<std::array<std::string, 3>> rules;
    };

    static std::string tool(const std::string& schema) {
        return "'tools':[{'type':'function','function':{'name':'Tag','parameters':" + schema + "}}]";
    }
    static std::string forced() { return tool("{}") + ",'tool_choice':{'type':'function','function':{'name':'Tag'}}"; }
    static std::string format(const std::string& schema) {
        return "'response_format':{'type':'json_schema','json_schema':{'name':'r','schema':" + schema + "}}";
    }

private slots:
    void onlyTheRefusedEffortIsRemembered_data() {
        QTest::addColumn<QString>("refused");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("nearest");
        const QString list = "reasoning_effort: Supported values are 'minimal', 'low', 'medium' and 'high'.";
        QTest::newRow("xhigh") << "xhigh" << list << "high";
        QTest::newRow("none") << "none" << list << "minimal";
        QTest::newRow("no list") << "xhigh" << "The reasoning effort 'xhigh' is not available" << "high";
        QTest::newRow("a middle one") << "medium" << "The reasoning effort 'medium' is not available" << "high";
        QTest::newRow("no parameter") << "xhigh" << "'xhigh' is not for x-max. Supported values: 'minimal', 'high'"
                                      << "high";
    }
    void onlyTheRefusedEffortIsRemembered() {
        QFETCH(QString, refused);
        QFETCH(QString, message);
        QFETCH(QString, nearest);
        Rig rig;
        rig.refuse("'" + refused.toStdString() + "'", message.toStdString());
        for (const char* attempts : {"2", "1"}) {
            QCOMPARE(rig.ask("'reasoning_effort':'" + refused.toStdString() + "'"), attempts);
            QCOMPARE(rig.sent("/reasoning_effort"), "'" + nearest.toStdString() + "'");
        }
        for (const std::string level : {"'high'", "'minimal'"}) {
            QCOMPARE(rig.ask("'reasoning_effort':" + level), "1");
            QCOMPARE(rig.sent("/reasoning_effort"), level);
        }
    }

    void aMessagesClientGetsTheNearestEffortToo() {
        Rig rig(Protocol::Messages);
        rig.refuse("'xhigh'", "This model does not support effort level 'xhigh'. Supported levels: high, low, medium.");
        QCOMPARE(rig.ask("'max_tokens':99,'output_config':{'effort':'xhigh'}", Protocol::Messages), "2");
        QCOMPARE(rig.sent("/output_config/effort"), "'high'");
    }

    void anUnknownParameterIsNotTriedAtEveryLevel() {
        Rig rig;
        rig.refuse("reasoning_effort", "reasoning_effort: Extra inputs are not permitted, input 'high'");
        QCOMPARE(rig.ask("'reasoning_effort':'high'"), "2");
    }

    void aForcedCallTurnsThinkingOffAndNoOtherDoes() {
        Rig rig;
        rig.refuse("tool_choice", "Thinking mode does not support this tool_choice", "'disabled'");
        QCOMPARE(rig.ask(forced() + ",'reasoning_effort':'high'"), "2");
        QCOMPARE(rig.sent("/tool_choice/function/name") + rig.sent("/reasoning_effort") + rig.warnings(),
                 "'Tag'absent");
        QCOMPARE(rig.ask(tool("{}") + ",'reasoning_effort':'high'"), "1");
        QCOMPARE(rig.sent("/thinking") + rig.sent("/reasoning_effort"), "absent'high'");
    }

    void aModelThatMustThinkIsAskedForTheCall_data() {
        QTest::addColumn<bool>("ignoresTheSwitch");
        QTest::newRow("it ignores the switch") << true;
        QTest::newRow("it refuses the switch") << false;
    }
    void aModelThatMustThinkIsAskedForTheCall() {
        QFETCH(bool, ignoresTheSwitch);
        Rig rig;
        if (!ignoresTheSwitch)
            rig.refuse("'disabled'", "The value of enable_thinking is restricted to True");
        rig.refuse("tool_choice", "Thinking mode does not support this tool_choice");
        QCOMPARE(rig.ask(forced()), "3");
        VERIFY_CONTAINS(rig.sent("/messages/0/content"), "calling the tool Tag");
        VERIFY_CONTAINS(rig.warnings(), "cannot be forced");
        QCOMPARE(rig.ask("'enable_thinking':true"), "1");
        QCOMPARE(rig.sent("/enable_thinking") + rig.sent("/messages/0/content") + rig.warnings(), "true'Hi'");
    }

    void claudeIsAskedForTheCall() {
        Rig rig(Protocol::Messages);
        rig.refuse("tool_choice", R"(tool_choice: type "tool" and "any" are not supported for this model.)");
        QCOMPARE(rig.ask(forced()), "2");
        VERIFY_CONTAINS(rig.sent("/messages/0/content/1/text"), "calling the tool Tag");
        QCOMPARE(rig.ask(tool("{}") + ",'tool_choice':'required'"), "1");
        VERIFY_CONTAINS(rig.sent("/messages/0/content/1/text"), "one of your tools");
    }

    void aHistoryIsMadeToEndWithTheUser() {
        Rig rig(Protocol::Messages);
        rig.refuse("'Done'}]}]", "This model does not support assistant message prefill.");
        QCOMPARE(rig.ask("'messages':[{'role':'user','content':'Hi'},{'role':'assistant','content':'Done'}]"), "2");
        QCOMPARE(rig.sent("/messages/1/content/0/text") + rig.sent("/messages/2/role"), "'Done''user'");
        QCOMPARE(rig.ask("'seed':1"), "1");
        QCOMPARE(rig.sent("/messages/1") + rig.sent("/messages/0/content/1"), "absentabsent");
    }

    void aSchemaGoesIntoThePromptWhereOnlyJsonModeExists() {
        Rig rig;
        rig.refuse("json_schema", "This response_format type is unavailable now");
        rig.refuse("json_object", "Prompt must contain the word 'json' in some form", "JSON");
        QCOMPARE(rig.ask(format("{'properties':{'age':{}}}")), "2");
        QCOMPARE(rig.sent("/response_format"), "{'type':'json_object'}");
        VERIFY_CONTAINS(rig.sent("/messages/0/content"), "{`properties`:{`age`:{}}}");
        VERIFY_CONTAINS(rig.warnings(), "output schema");
        QCOMPARE(rig.ask("'response_format':{'type':'json_object'}"), "2");
    }

    void aSchemaLosesOnlyWhatIsRefused_data() {
        QTest::addColumn<QString>("property");
        QTest::addColumn<QString>("refused");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("other");
        const QString whole = "{'pattern':'^a$','minLength':1}";
        QTest::newRow("a Unicode class") << R"({'pattern':'^\\p{L}+$'})" << "'pattern':'^\\\\p"
                                         << R"('^\p{L}+$' is not a 'regex'.)"
                                         << R"({'description':'{`pattern`:`^\\\\p{L}+$`}'})" << whole;
        QTest::newRow("any pattern") << "{'pattern':'[a'}" << "'pattern':'[a" << "'[a' is not a 'regex'."
                                     << "{'description':'{`pattern`:`[a`}'}"
                                     << "{'minLength':1,'description':'{`pattern`:`^a$`}'}";
        QTest::newRow("a format") << "{'format':'uri','description':'Where'}" << "'format':"
                                  << "In context=('properties', 'temperature'), 'uri' is not a valid format."
                                  << R"({'description':'Where\n\n{`format`:`uri`}'})" << whole;
        QTest::newRow("oneOf") << "{'oneOf':[{'type':'null'}]}" << "oneOf" << "'oneOf' is not permitted."
                               << "{'anyOf':[{'type':'null'}]}" << whole;
    }
    void aSchemaLosesOnlyWhatIsRefused() {
        QFETCH(QString, property);
        QFETCH(QString, refused);
        QFETCH(QString, message);
        Rig rig;
        rig.refuse(refused.toStdString(), "Invalid schema for function 'Tag': " + message.toStdString());
        QCOMPARE(rig.ask("'temperature':0.5," + tool("{'properties':{'temperature':" + property.toStdString() +
                                                     ",'pattern':{'pattern':'^a$','minLength':1}}}")),
                 "2");
        QTEST(QString::fromStdString(rig.sent("/tools/0/function/parameters/properties/temperature")), "expected");
        QTEST(QString::fromStdString(rig.sent("/tools/0/function/parameters/properties/pattern")), "other");
        QCOMPARE(rig.sent("/temperature"), "0.5");
    }

    void anOutputSchemaIsFittedToClaudesSubset_data() {
        QTest::addColumn<QString>("schema");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& property, const QString& expected) {
            const QString closed = "{'type':'object','properties':{'a':" + expected + "},'additionalProperties':false}";
            QTest::newRow(name) << "{'type':'object','properties':{'a':" + property +
                                       "},'$defs':{'n':{'type':'integer','maximum':9}}}"
                                << (expected.isEmpty() ? "absent" : closed);
        };
        row("bounds", "{'type':'integer','exclusiveMinimum':0}",
            "{'type':'integer','description':'{`exclusiveMinimum`:0}'}");
        row("what it takes", "{'type':'string','pattern':'^a','format':'uri'}",
            "{'type':'string','pattern':'^a','format':'uri'}");
        row("a reference", "{'type':'array','minItems':2,'items':{'$ref':'#/$defs/n'}}",
            "{'type':'array','items':{'type':'integer','description':'{`maximum`:9}'},'description':'{`minItems`:2}'}");
        row("a union beside a type", "{'type':'string','oneOf':[{'const':'x'},{'const':'y'}]}",
            "{'anyOf':[{'const':'x','type':'string'},{'const':'y','type':'string'}]}");
        row("a map", "{'type':'object','additionalProperties':{'type':'string'}}", "");
        row("any value", "{}", "");
        row("recursion", "{'anyOf':[{'$ref':'#'},{'$ref':'#'}]}", "");
    }
    void anOutputSchemaIsFittedToClaudesSubset() {
        QFETCH(QString, schema);
        QFETCH(QString, expected);
        Rig rig(Protocol::Messages);
        rig.refuse("'$defs':", "output_config.format.schema: For 'integer' type, exclusiveMinimum is not supported");
        QCOMPARE(rig.ask(format(schema.toStdString()) + "," + tool("{'properties':{'n':{'exclusiveMinimum':0}}}")),
                 "2");
        QCOMPARE(rig.sent("/output_config/format/schema"), expected.toStdString());
        QCOMPARE(rig.sent("/messages").contains("`$defs`"), expected == "absent");
        QCOMPARE(rig.sent("/tools/0/input_schema/properties/n"), "{'exclusiveMinimum':0}");
    }

    void aUnionAtTheTopBecomesOneObject() {
        Rig rig(Protocol::Messages);
        rig.refuse(
            "'input_schema':{'anyOf'",
            "tools.0.custom.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level");
        QCOMPARE(rig.ask(tool("{'anyOf':[{'properties':{'id':{},'by':{'const':1}},'required':['id','by']},"
                              "{'$ref':'#/$defs/n'}],"
                              "'$defs':{'n':{'properties':{'name':{},'by':{'const':2}},'required':['by','name']}}}")),
                 "2");
        QCOMPARE(rig.sent("/tools/0/input_schema/properties"),
                 "{'id':{},'by':{'anyOf':[{'const':1},{'const':2}]},'name':{}}");
        QCOMPARE(rig.sent("/tools/0/input_schema/required") + rig.sent("/tools/0/input_schema/type"), "['by']'object'");
    }

    void whatCuredNothingIsForgotten() {
        Rig rig;
        rig.refuse("'seed'", "Something else is wrong with your temperature");
        VERIFY_CONTAINS(rig.ask("'temperature':0.5,'seed':1"), "Something else");
        QCOMPARE(rig.ask("'temperature':0.5"), "1");
        QCOMPARE(rig.sent("/temperature"), "0.5");
    }

    void aLowBalanceShortensOneAnswer_data() {
        QTest::addColumn<QString>("members");
        QTest::addColumn<int>("affordable");
        QTest::addColumn<bool>("answers");
        QTest::newRow("useful") << "'max_tokens':32000" << 9000 << true;
        QTest::newRow("no limit asked") << "'seed':1" << 9000 << true;
        QTest::newRow("useless") << "'max_tokens':32000" << 90 << false;
    }
    void aLowBalanceShortensOneAnswer() {
        QFETCH(QString, members);
        QFETCH(int, affordable);
        Rig rig;
        rig.fake.onCall([&](FakeCall& call) {
            if (integerAt(call.body, "max_tokens") == affordable)
                return call.answer("Fine");
            call.fail(402, std::format("This request requires more credits, or fewer max_tokens. You requested up to "
                                       "32000 tokens, but can only afford {}.",
                                       affordable));
        });
        QTEST(rig.ask(members.toStdString()) == "2", "answers");
        rig.fake.onCall([](FakeCall& call) { call.answer("Fine"); });
        rig.ask("'max_tokens':32000");
        QCOMPARE(rig.sent("/max_tokens"), "32000");
    }

    void extraBodyIsMergedAndOutranksTheClient() {
        Rig rig;
        rig.provider.extraBody =
            parseJson(R"({"provider": {"sort": "price"}, "top_p": 0.5, "seed": null, "top_k": 3})").value().as_object();
        rig.refuse("top_k", "Unknown parameter: top_k");
        QCOMPARE(rig.ask("'provider':{'zdr':true},'top_p':1,'seed':1"), "2");
        QCOMPARE(rig.sent("/provider") + rig.sent("/top_p") + rig.sent("/seed"),
                 "{'zdr':true,'sort':'price'}0.5absent");
    }
};

FUSION_TEST(RefusalsTest)

} // namespace fusion

#include "refusals_test.moc"
