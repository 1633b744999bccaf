#include "core/protocol/reading/failures.h"

#include "core/chat/tokens.h"
#include "core/protocol/reading/phrases.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/time/calendar.h"

#include <cmath>

namespace fusion {
namespace {

constexpr std::size_t longestQuote = 2000;
constexpr int badGateway = 502;

/// What a provider said, whatever shape it said it in.
struct Report {
    std::string message;
    std::string field;
    std::string labels; ///< Its types, codes and other plain values, as "code=1113 type=x ".
    std::optional<int> status;
    std::optional<std::chrono::seconds> retryAfter;
};

std::optional<std::chrono::seconds> waitOf(double seconds) {
    constexpr double longestWait = 7 * 24 * 3600;
    if (!std::isfinite(seconds))
        return std::nullopt;
    return std::chrono::seconds(std::lround(std::ceil(std::clamp(seconds, 0.0, longestWait))));
}

/// Google's RetryInfo, whose delay reads "14s" or "0.5s".
void readRetryInfo(const json::array& details, Report& report) {
    for (const json::value& detail : details) {
        bool isNumber = false;
        const double seconds = toQString(stringAt(detail, "retryDelay")).remove('s').toDouble(&isNumber);
        if (isNumber) {
            report.retryAfter = waitOf(seconds);
            report.labels += "retryDelay= ";
        }
    }
}

/// FastAPI lists its complaints, each with the place of the field.
std::string validationMessage(const json::array& complaints) {
    std::vector<std::string> lines;
    for (const json::value& complaint : complaints)
        lines.push_back(writeJson(member(complaint, "loc")) + ' ' + std::string(stringAt(complaint, "msg")));
    return joined(lines, "; ");
}

void readReport(const json::value& value, Report& report) {
    if (const json::string* text = value.if_string(); text && !text->empty()) {
        report.message.append(report.message.empty() ? "" : ": ").append(*text);
    } else if (const json::array* items = value.if_array(); items && !items->empty()) {
        if (member(items->front(), "loc").is_array())
            report.message += validationMessage(*items);
        else
            readReport(items->front(), report);
    } else if (const json::object* object = value.if_object()) {
        for (const char* key : {"code", "status", "status_code", "type", "n_ctx", "n_prompt_tokens"}) {
            const json::value& label = member(value, key);
            if (!label.is_string() && !label.is_number())
                continue;
            const std::string written = label.is_string() ? std::string(label.get_string()) : writeJson(label);
            report.labels.append(key).append("=").append(written).append(" ");
            if (const int status = toQString(written).toInt(); status >= 400 && status < 600 && key[0] != 'n')
                report.status = status;
        }
        if (const std::string_view source = stringAt(member(value, "metadata"), "limit_source"); !source.empty())
            report.labels.append("limit_source=").append(source).append(" ");
        readRetryInfo(arrayAt(value, "details"), report);
        if (report.field.empty())
            report.field = stringAt(value, "param");
        for (const char* key : {"message", "msg", "status_msg", "detail", "error", "errors", "base_resp"}) {
            if (const json::value* inner = object->if_contains(key))
                readReport(*inner, report);
        }
        // OpenRouter passes the real provider's words on here.
        readReport(member(member(value, "metadata"), "raw"), report);
    }
}

/// Always valid UTF-8, and of a length that a person will read.
std::string quotable(std::string_view text, std::size_t bytes = longestQuote) {
    return toQString(firstBytes(trimmed(text), bytes)).toStdString();
}

Report reportOf(const json::value& body) {
    Report report;
    readReport(body, report);
    report.message = quotable(report.message.empty() ? writeJson(body) : report.message);
    return report;
}

Error errorForStatus(int status) {
    switch (status) {
    case 401: return {.kind = ErrorKind::Authentication, .status = status};
    case 402: return {.kind = ErrorKind::NoCredit, .status = status};
    case 403: return {.kind = ErrorKind::Forbidden, .status = status};
    case 404: return {.kind = ErrorKind::NotFound, .status = status};
    case 429: return {.kind = ErrorKind::RateLimited, .status = status, .retryable = true};
    case 408:
    case 504:
    case 524: return {.kind = ErrorKind::Timeout, .status = 504, .retryable = true};
    case 502:
    case 503:
    case 529: return {.kind = ErrorKind::Unavailable, .status = status, .retryable = true};
    case 409: return {.kind = ErrorKind::Provider, .status = status, .retryable = true};
    case 422: return invalidRequest({});
    default:
        if (status >= 400 && status < 500)
            return {.kind = ErrorKind::InvalidRequest, .status = status};
        // Cloudflare's own, which say that it cannot reach the service.
        if (status >= 520 && status <= 530)
            return errorForStatus(badGateway);
        if (status >= 500 && status < 600)
            return {.kind = ErrorKind::Provider, .status = status, .retryable = status != 501 && status != 505};
        return {.kind = ErrorKind::Provider, .status = badGateway};
    }
}

/// Clients need both figures. What the provider does not say is the nearest figure that its refusal allows.
Error overflowError(const QString& words, const Request& request, const Target& target) {
    const auto statedLimit = numberIn("context_limit", words);
    std::int64_t tokens = numberIn("requested_tokens", words).value_or(estimateTokens(request));
    const std::int64_t limit =
        statedLimit.value_or(target.contextWindow.value_or(std::max<std::int64_t>(tokens - 1, 1)));
    tokens = std::max(tokens, limit + 1);
    return contextOverflow(tokens, limit);
}

Error errorForReport(const Report& report, std::optional<int> httpStatus, const Request& request,
                     const Target& target) {
    const QString words = toQString(report.labels + report.message);
    const std::optional<int> status = httpStatus ? httpStatus : report.status ? report.status : statusNamedIn(words);
    Error error = status ? errorForStatus(*status) : Error();
    if (mentions("in_flight_limit", words)) {
        error = errorForStatus(429);
    } else if (mentions("no_credit", words) && !mentions("passing_limit", words)) {
        error = errorForStatus(402);
    } else if (mentions("overflow", words) && !mentions("passing_limit", words)) {
        if (!roomForOutput(words))
            return overflowError(words, request, target);
        error = invalidRequest({});
    } else if ((error.kind == ErrorKind::InvalidRequest || error.kind == ErrorKind::Forbidden) &&
               mentions("bad_key", words)) {
        error = errorForStatus(401);
    } else if ((!error.retryable || error.kind == ErrorKind::Provider) && mentions("refusal", words)) {
        error = {.kind = ErrorKind::Refusal, .status = 400};
    }

    if (error.kind == ErrorKind::NoCredit)
        error.message =
            Text::tr("The provider's account is out of credit. Top it up or use another provider. It said: %1")
                .arg(report.message);
    else if (error.kind == ErrorKind::Authentication)
        error.message =
            Text::tr("The provider refused its key. Check that provider's api_key. It said: %1").arg(report.message);
    else if (httpStatus)
        error.message = Text::tr("The provider answered with status %1: %2").arg(*httpStatus, report.message);
    else
        error.message = Text::tr("The provider reported an error: %1").arg(report.message);
    error.field = quotable(report.field);
    error.retryAfter = report.retryAfter;
    return error;
}

std::optional<std::chrono::seconds> retryAfterOf(const HttpFailure& failure) {
    if (const auto exact = failure.headers.find("retry-after-ms"); exact != failure.headers.end()) {
        if (const double milliseconds = toQString(exact->second).toDouble(); milliseconds > 0)
            return waitOf(milliseconds / 1000);
    }
    const auto found = failure.headers.find("retry-after");
    if (found == failure.headers.end())
        return std::nullopt;
    QString value = toQString(trimmed(found->second));
    bool isNumber = false;
    double seconds = value.toDouble(&isNumber);
    if (!isNumber || !std::isfinite(seconds)) {
        const QDateTime date = QDateTime::fromString(value.replace("GMT", "+0000"), Qt::RFC2822Date);
        if (!date.isValid())
            return std::nullopt;
        seconds = std::chrono::duration<double>(toWallTime(date) - failure.now).count();
    }
    return waitOf(seconds);
}

bool isPage(std::string_view body) {
    return trimmed(body).starts_with('<');
}

bool tellsOfFailure(std::string_view key, const json::value& value, const json::value& body) {
    if (key == "type" || key == "object")
        return value.is_string() && value.get_string() == "error";
    if (key == "error" && value.is_object()) {
        return std::ranges::any_of(value.get_object(), [](const json::key_value_pair& field) {
            return !field.value().is_null() && field.value() != "" && field.value() != 0;
        });
    }
    if (key == "error")
        return value.is_string() && !value.get_string().empty();
    if (key == "success")
        return value == false;
    if (key == "base_resp")
        return integerAt(value, "status_code").value_or(0) != 0;
    return key == "code" && !value.is_null() && value != 0 && value != 200 &&
           !(stringAt(body, "message").empty() && stringAt(body, "msg").empty());
}

} // namespace

bool reportsFailure(const json::value& body) {
    if (const json::array* items = body.if_array())
        return !items->empty() && reportsFailure(items->front());
    // Every event of a stream is asked this, so its members are gone through once.
    return body.is_object() && std::ranges::any_of(body.get_object(), [&](const json::key_value_pair& field) {
               return tellsOfFailure(field.key(), field.value(), body);
           });
}

Error reportedFailure(const json::value& body, const Request& request, const Target& target) {
    return errorForReport(reportOf(body), std::nullopt, request, target);
}

Error notAnApiReply(std::string_view body, const Target& target) {
    constexpr std::size_t excerpt = 200;
    Error error{.kind = ErrorKind::MalformedReply};
    if (isPage(body)) {
        error.message = Text::tr("%1 sent a web page, which is not an API reply. Check the provider's base_url, and "
                                 "whether the service is up.")
                            .arg(target.url);
    } else {
        error.message =
            Text::tr("What %1 sent is not an API reply. Check the provider's base_url and protocol. It starts: %2")
                .arg(target.url, quotable(body, excerpt));
    }
    return error;
}

Error cutShort(const Target& target) {
    return {.kind = ErrorKind::Network,
            .message = Text::tr("The reply from %1 was cut off before its end.").arg(target.url),
            .retryable = true};
}

std::optional<std::int64_t> roomForOutput(const QString& message) {
    const auto limit = numberIn("context_limit", message);
    const auto prompt = numberIn("prompt_tokens", message);
    // Once the prompt fills half the window, compacting it is the better cure.
    if (!limit || !prompt || *prompt > *limit / 2)
        return std::nullopt;
    return *limit - *prompt;
}

Error classifyFailure(const HttpFailure& failure, const Request& request, const Target& target) {
    Error error = errorForStatus(failure.status);
    if (const auto location = failure.headers.find("location");
        failure.status < 400 && location != failure.headers.end()) {
        error.message = Text::tr("%1 redirects to %2. If you trust that address, make it the provider's base_url.")
                            .arg(target.url, quotable(location->second));
    } else if (isPage(failure.body)) {
        error.message = Text::tr("%1 (Status %2.)").arg(notAnApiReply(failure.body, target).message, failure.status);
    } else if (trimmed(failure.body).empty()) {
        error.message = Text::tr("%1 answered with status %2 and gave no reason.").arg(target.url, failure.status);
    } else {
        const json::value body = parseJson(failure.body).value_or(json::value(quotable(failure.body)));
        error = errorForReport(reportOf(body), failure.status, request, target);
    }
    if (const auto wait = retryAfterOf(failure))
        error.retryAfter = wait;
    if (const auto advice = failure.headers.find("x-should-retry"); advice != failure.headers.end())
        error.retryable = advice->second == "true" || (error.retryable && advice->second != "false");
    return error;
}

} // namespace fusion
