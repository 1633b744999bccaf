#include "core/config/file/yaml_reader.h"

#include "core/config/file/typos.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>
#include <QTextStream>

#include <yaml-cpp/yaml.h>

#include <ranges>

namespace fusion {
namespace {

QString withPlainLineEnds(std::string_view bytes) {
    static const QRegularExpression lineEnd(R"((?:(?<![ \t])[ \t]++)?(?:\r\n?|\n))");
    return QTextStream(QByteArray(bytes)).readAll().replace(lineEnd, "\n");
}

/// Turns YAML's nodes into a document, and notes where each key is.
class NodeReader {
public:
    NodeReader(ConfigFile& file, NumberKeys numberKeys) : file_(file), numberKeys_(numberKeys) {}

    Result<json::value> read(const YAML::Node& node) {
        // A YAML alias can contain itself, or multiply a few lines into gigabytes.
        if (++nodes_ > 200'000 || path_.size() > 32)
            return refuse(node, Text::tr("This value is nested too deeply or repeated too often."));
        if (node.IsMap())
            return readMap(node);
        if (node.IsSequence())
            return readList(node);
        if (!node.IsScalar())
            return nullptr;
        return node.Tag() == "?" ? readPlain(node.Scalar()) : json::value(node.Scalar());
    }

private:
    json::value readPlain(const std::string& text) const {
        if (!path_.empty() && std::ranges::contains(numberKeys_, path_.back())) {
            if (const auto value = parseJson(lowered(text)); value && (value->is_number() || value->is_bool()))
                return *value;
        }
        return plainScalar(text);
    }

    Result<json::value> readMap(const YAML::Node& node) {
        json::object section;
        for (const auto& entry : node) {
            if (!entry.first.IsScalar())
                return refuse(entry.first, Text::tr("A key must be plain text. Put it in quotes."));
            const std::string key = toQString(entry.first.Scalar()).trimmed().toStdString();
            if (section.contains(key)) {
                path_.push_back(key);
                return refuse(entry.first, Text::tr("%1 is already set on line %2. Keep one of the two.")
                                               .arg(keyOf(path_), file_.lines[path_] + 1));
            }
            Result<json::value> value = readChild(key, entry.first.Mark(), entry.second);
            if (!value)
                return value;
            section[key] = std::move(*value);
        }
        return section;
    }

    Result<json::value> readList(const YAML::Node& node) {
        json::array items;
        for (const YAML::Node& item : node) {
            Result<json::value> value = readChild(std::to_string(items.size()), item.Mark(), item);
            if (!value)
                return value;
            items.push_back(std::move(*value));
        }
        return items;
    }

    Result<json::value> readChild(std::string step, const YAML::Mark& mark, const YAML::Node& node) {
        path_.push_back(std::move(step));
        file_.lines[path_] = mark.line;
        Result<json::value> value = read(node);
        path_.pop_back();
        return value;
    }

    std::unexpected<Error> refuse(const YAML::Node& node, const std::string& sentence) const {
        return configurationError(file_.locatedAtLine(node.Mark().line, sentence));
    }

    ConfigFile& file_;
    NumberKeys numberKeys_;
    SettingPath path_;
    int nodes_ = 0;
};

Result<json::value> readDocument(ConfigFile& file, NumberKeys numberKeys) {
    std::vector<YAML::Node> documents;
    try {
        documents = YAML::LoadAll(file.text);
    } catch (const YAML::Exception& failure) {
        return configurationError(file.locatedAtLine(
            failure.mark.line,
            Text::tr("This is not valid YAML (%1). Check the indentation, quotes and brackets here and just above.")
                .arg(failure.msg)));
    }
    const auto isEmpty = [](const YAML::Node& node) { return node.IsNull(); };
    auto filled = documents | std::views::filter(std::not_fn(isEmpty));
    if (filled.empty())
        return json::object();
    if (const auto second = std::next(filled.begin()); second != filled.end()) {
        return configurationError(file.locatedAtLine(
            second->Mark().line, Text::tr("A second YAML document starts here. Check the indentation, or remove the "
                                          "--- above.")));
    }
    return NodeReader(file, numberKeys).read(filled.front());
}

} // namespace

std::string ConfigFile::located(SettingPath path, const std::string& sentence) const {
    while (!path.empty() && !lines.contains(path))
        path.pop_back();
    return locatedAtLine(path.empty() ? 0 : lines.at(path), sentence);
}

std::string ConfigFile::locatedAtLine(int line, const std::string& sentence) const {
    return name.isEmpty() ? sentence : Text::tr("%1, line %2: %3").arg(name, line + 1, sentence);
}

Result<ConfigFile> readConfigFile(std::string_view bytes, const QString& name) {
    const QString text = withPlainLineEnds(bytes);
    ConfigFile file{.name = name, .text = text.toStdString()};
    if (const std::optional<Typo> typo = findTypo(text))
        return configurationError(file.locatedAtLine(typo->line, typo->cause));
    Result<json::value> document = readDocument(file, {});
    if (!document)
        return std::unexpected(document.error());
    file.document = std::move(*document);
    return file;
}

Result<json::value> readYaml(std::string_view bytes, const QString& name, NumberKeys numberKeys) {
    const QString text = withPlainLineEnds(bytes);
    ConfigFile file{.name = name, .text = text.toStdString()};
    Result<json::value> document = readDocument(file, numberKeys);
    if (const std::optional<Typo> typo = document ? std::nullopt : findTypo(text))
        return configurationError(file.locatedAtLine(typo->line, typo->cause));
    return document;
}

json::value plainScalar(const std::string& text) {
    const auto value = parseJson(text);
    return value && (value->is_number() || value->is_bool()) && writeJson(*value) == text ? *value : json::value(text);
}

} // namespace fusion
