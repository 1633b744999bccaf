#include "app/commands/admin_call.h"

#include "app/commands/gateway_connection.h"
#include "core/platform/stop_signals.h"
#include "core/upstream/http/transfer.h"
#include "core/upstream/http/transport.h"

#include <QCoreApplication>
#include <QDir>

namespace fusion {
namespace {

/// One request at a time to a gateway that has been reached.
class GatewaySession final : public AdminSession {
public:
    GatewaySession(const GatewayConnection& gateway, Clock& clock) : gateway_(gateway), transport_(clock) {
        onStopSignal(transport_, [this] {
            status = Failed;
            finish();
        });
    }

    /// `read` gets the bytes as they come and takes what it uses. It is called once more, with `last`, at the end.
    void send(HttpRequest http, const std::function<void(std::string& unread, bool last)>& read) {
        http.url.insert(0, gateway_.url());
        http.headers = {{"authorization", "Bearer " + gateway_.adminKey()},
                        {"x-fusion-project", QDir::currentPath().toUtf8().toPercentEncoding("/").toStdString()}};
        http.proxy = "direct";
        transfer_ = std::make_unique<Transfer>(transport_, std::move(http));
        QObject::connect(transfer_.get(), &Transfer::received, &transport_, [this, read](std::string_view bytes) {
            unread_ += bytes;
            if (transfer_->statusIsSuccess())
                read(unread_, false);
        });
        QObject::connect(transfer_.get(), &Transfer::ended, &transport_, [this, read](const Result<void>& outcome) {
            const std::unique_ptr<Transfer> ended = std::move(transfer_);
            std::string rest = std::exchange(unread_, {});
            if (!outcome)
                status = reportFailure(outcome.error());
            else if (!ended->statusIsSuccess())
                status = reportRefusal(ended->status(), rest);
            else
                read(rest, true);
            if (!transfer_)
                finish();
        });
    }

    void request(std::string method, std::string path, std::optional<json::value> body, Step step) override {
        send({.url = std::move(path), .body = body.transform(writeJson), .method = std::move(method)},
             [step = std::move(step)](const std::string& bytes, bool last) {
                 if (last)
                     step(parseJson(bytes).value_or(nullptr));
             });
    }

    void download(std::string path, std::function<void(const std::string&)> step) override {
        send({.url = std::move(path)}, [step = std::move(step)](const std::string& bytes, bool last) {
            if (last)
                step(bytes);
        });
    }

private:
    ExitStatus reportRefusal(int httpStatus, std::string_view body) const {
        if (const std::optional<Error> fault = httpStatus == 401 ? gateway_.findSettingsFault() : std::nullopt)
            return reportFailure(*fault);
        const json::value document = parseJson(body).value_or(nullptr);
        const json::value& error = member(document, "error");
        const bool badUsage = httpStatus == 400 || httpStatus == 422 || stringAt(error, "param") == "model";
        return reportFailure({.kind = badUsage ? ErrorKind::InvalidRequest : ErrorKind::Provider,
                              .message = std::string(stringAt(error, "message"))});
    }

    void finish() {
        transfer_.reset();
        gateway_.leave();
    }

    const GatewayConnection& gateway_;
    Transport transport_;
    std::unique_ptr<Transfer> transfer_;
    std::string unread_;
};

ExitStatus converse(const Invocation& invocation, bool needsSameSettings,
                    const std::function<void(GatewaySession&)>& begin) {
    SystemClock clock;
    const Result<GatewayConnection> gateway = GatewayConnection::begin(invocation, needsSameSettings, clock);
    if (!gateway)
        return reportFailure(gateway.error());
    GatewaySession session(*gateway, clock);
    begin(session);
    QCoreApplication::exec();
    return session.status;
}

} // namespace

ExitStatus runSession(const Invocation& invocation, bool needsSameSettings,
                      const std::function<void(AdminSession&)>& begin) {
    return converse(invocation, needsSameSettings, begin);
}

ExitStatus callGateway(const Invocation& invocation, const AdminCall& call) {
    return converse(invocation, call.needsSameSettings, [&](GatewaySession& session) {
        session.status = Failed;
        session.send({.url = call.path, .body = call.body.transform(writeJson)}, [&](std::string& unread, bool last) {
            if (last && !unread.empty())
                unread += '\n';
            for (std::size_t end = 0; (end = unread.find('\n')) != std::string::npos; unread.erase(0, end + 1))
                session.status = call.read(parseJson(std::string_view(unread).substr(0, end)).value_or(nullptr));
        });
    });
}

} // namespace fusion
