#include "ui/agents/run_record.h"

#include "core/chat/tokens.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/agents/agent_words.h"
#include "ui/widgets/figures.h"

#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

QString excerptOf(std::string_view text) {
    constexpr int mostTokens = 500;
    return toQString(shortened(text, mostTokens));
}

} // namespace

RunRecord::RunRecord() {
    setAccessibleName(tr("Record"));
}

void RunRecord::setRun(const AgentRun& run) {
    const int place = run.id == run_.id ? verticalScrollBar()->value() : 0;
    run_ = run;
    write();
    verticalScrollBar()->setValue(place);
}

void RunRecord::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && !run_.id.empty())
        write();
    FactSheet::changeEvent(event);
}

void RunRecord::write() {
    const std::array origins{tr("The admin key"), tr("This window"), tr("The public routes")};
    clear();
    fact(tr("Run"), toQString(run_.id));
    fact(tr("Started from"), origins[std::to_underlying(run_.origin)]);
    fact(tr("Key"), toQString(run_.keyId));
    fact(tr("Settings"), AgentWords::ofVersion(static_cast<int>(run_.governance.settingsVersion)));
    paragraph(run_.error ? toQString(run_.error->message) : QString(), Colour::Error);
    if (!run_.governance.warnings.empty())
        heading(tr("Warnings"));
    for (const std::string& warning : run_.governance.warnings)
        paragraph(toQString(warning), Colour::Warn);
    if (!run_.inputs.empty())
        heading(tr("Inputs"));
    for (const Item& input : run_.inputs) {
        fact(toQString(input.key), input.isFile() ? toQString(input.filename)
                                   : input.isLeftOut()
                                       ? locale().formattedDataSize(input.size, 1, QLocale::DataSizeTraditionalFormat)
                                   : input.value.is_string() ? excerptOf(input.value.get_string())
                                                             : excerptOf(writeJson(input.value)));
    }
    writeModelCalls();
    writeKnowledgeAndTools();
    moveCursor(QTextCursor::Start);
}

void RunRecord::writeModelCalls() {
    for (const ModelUse& use : run_.governance.modelCalls) {
        heading(AgentWords::of(use.stage) + u" · "_s + toQString(use.requestedModel));
        for (const auto& [role, model] : use.models)
            fact(toQString(roleTitle(role)), toQString(model));
        fact(tr("Agreement"), use.agreement ? toQString(use.agreement->text()) : QString());
        fact(u"JSON"_s, use.jsonMode ? AgentWords::of(*use.jsonMode) : QString());
        if (use.tokens > 0)
            fact(tr("Cost"),
                 tr("%1, %2 tokens").arg(Figures::cost({use.dollars, use.unpricedCalls}), Figures::tokens(use.tokens)));
        paragraph(toQString(use.error), Colour::Error);
        if (run_.status == AgentRunStatus::Failed)
            paragraph(excerptOf(use.reply), Colour::Muted, TextStyle::Code);
    }
}

void RunRecord::writeKnowledgeAndTools() {
    for (const Passage& passage : run_.governance.passages) {
        heading(toQString(passage.source()));
        paragraph(toQString(passage.text), Colour::Muted);
    }
    for (const ServerUse& server : run_.governance.servers) {
        heading(tr("MCP server %1").arg(toQString(server.name)));
        fact(tr("Tools offered"), toQString(joined(server.tools, ", ")));
    }
    for (const ToolUse& use : run_.governance.toolCalls) {
        heading(toQString(use.tool) + u" · "_s + Figures::duration(use.duration));
        paragraph(excerptOf(use.arguments), Colour::Text, TextStyle::Code);
        paragraph(excerptOf(use.result), use.failed ? Colour::Error : Colour::Muted);
    }
}

} // namespace fusion
