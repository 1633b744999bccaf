#include "core/budget/team/valkey_client.h"

#include "core/platform/system.h"
#include "core/text/text.h"

#include <QHostInfo>
#include <QSocketNotifier>

#include <hiredis/async.h>
#include <hiredis/hiredis_ssl.h>
#include <openssl/ssl.h>

namespace fusion {

ValkeyClient::ValkeyClient(QUrl address, Clock& clock) : address_(std::move(address)), clock_(clock) {
    expectReply();
    // hiredis would look the name up on this thread.
    QHostInfo::lookupHost(address_.host(), this, [this](const QHostInfo& found) {
        const QList<QHostAddress> hosts = found.addresses();
        const auto ipv4 = std::ranges::find(hosts, QHostAddress::IPv4Protocol, &QHostAddress::protocol);
        if (hosts.isEmpty())
            fail(found.errorString().toStdString());
        else if (!ended_)
            open(ipv4 == hosts.end() ? hosts.first() : *ipv4);
    });
}

ValkeyClient::~ValkeyClient() {
    ended_ = true;
    if (context_)
        redisAsyncFree(context_);
}

void ValkeyClient::open(const QHostAddress& host) {
    constexpr int usualPort = 6379;
    context_ = redisAsyncConnect(qPrintable(host.toString()), address_.port(usualPort));
    if (context_->err)
        return fail(context_->errstr);
    watchSocket();
    if (const Result<void> secured = address_.scheme() == "rediss" ? startTls() : Result<void>(); !secured)
        return fail(secured.error().message);
    const std::string user = address_.userName().toStdString();
    if (const std::string password = address_.password().toStdString(); !user.empty())
        send({"AUTH", user, password});
    else if (!password.empty())
        send({"AUTH", password});
    if (const std::string database = address_.fileName().toStdString(); !database.empty() && database != "0")
        send({"SELECT", database});
    send({"PING"}, [this](const std::string&) { emit connected(); });
}

void ValkeyClient::watchSocket() {
    readable_ = new QSocketNotifier(context_->c.fd, QSocketNotifier::Read, this);
    writable_ = new QSocketNotifier(context_->c.fd, QSocketNotifier::Write, this);
    // After a failed handshake the context must not be used again.
    for (const auto& [notifier, handle] :
         {std::pair(readable_, &redisAsyncHandleRead), {writable_, &redisAsyncHandleWrite}}) {
        connect(notifier, &QSocketNotifier::activated, this, [this, handle] {
            if (!ended_)
                handle(context_);
        });
    }
    context_->ev.data = this;
    context_->ev.addRead = [](void* self) { static_cast<ValkeyClient*>(self)->readable_->setEnabled(true); };
    context_->ev.delRead = [](void* self) { static_cast<ValkeyClient*>(self)->readable_->setEnabled(false); };
    context_->ev.addWrite = [](void* self) { static_cast<ValkeyClient*>(self)->writable_->setEnabled(true); };
    context_->ev.delWrite = [](void* self) { static_cast<ValkeyClient*>(self)->writable_->setEnabled(false); };
    // hiredis calls this before it frees the context, which it does by itself after a failure.
    context_->ev.cleanup = [](void* self) {
        auto& client = *static_cast<ValkeyClient*>(self);
        client.readable_->setEnabled(false);
        client.writable_->setEnabled(false);
        client.fail(std::exchange(client.context_, nullptr)->c.errstr);
    };
}

/// hiredis's own contexts check the certificate's chain, but not whose it is.
Result<void> ValkeyClient::startTls() {
    const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> rules(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
    SSL_CTX_set_verify(rules.get(), SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_default_verify_paths(rules.get());
    if (onWindows && qEnvironmentVariableIsEmpty("SSL_CERT_FILE"))
        SSL_CTX_load_verify_store(rules.get(), "org.openssl.winstore:");
    SSL* session = SSL_new(rules.get());
    QByteArray name = address_.host(QUrl::EncodeUnicode).toUtf8();
    SSL_set1_host(session, name.constData());
    SSL_ctrl(session, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, name.data());
    if (redisInitiateSSL(&context_->c, session) == REDIS_OK)
        return {};
    SSL_free(session);
    return std::unexpected(Error{.kind = ErrorKind::Network, .message = context_->c.errstr});
}

void ValkeyClient::send(const std::vector<std::string>& command, Handler handler) {
    if (ended_)
        return;
    std::vector<const char*> words;
    std::vector<std::size_t> sizes;
    for (const std::string& word : command) {
        words.push_back(word.data());
        sizes.push_back(word.size());
    }
    if (handlers_.empty())
        expectReply();
    handlers_.push_back(std::move(handler));
    const auto deliver = [](redisAsyncContext*, void* reply, void* self) {
        static_cast<ValkeyClient*>(self)->take(reply);
    };
    redisAsyncCommandArgv(context_, deliver, this, static_cast<int>(words.size()), words.data(), sizes.data());
    // At once, so that a gateway's last totals leave before it does.
    if ((context_->c.flags & (REDIS_CONNECTED | REDIS_IN_CALLBACK)) == REDIS_CONNECTED)
        redisAsyncHandleWrite(context_);
}

void ValkeyClient::take(const void* reply) {
    const auto* value = static_cast<const redisReply*>(reply);
    if (ended_ || !value)
        return;
    if (value->type == REDIS_REPLY_ERROR)
        return fail(value->str);
    const Handler handler = std::move(handlers_.front());
    handlers_.pop_front();
    if (handlers_.empty())
        timeout_.reset();
    else
        expectReply();
    if (value->elements > 0)
        value = value->element[0];
    if (handler)
        handler(value->str ? std::string(value->str, value->len) : std::string());
}

void ValkeyClient::expectReply() {
    timeout_ = clock_.after(std::chrono::seconds(3), [this] { fail(Text::tr("no reply in 3 s")); });
}

void ValkeyClient::fail(const std::string& cause) {
    if (!std::exchange(ended_, true))
        QMetaObject::invokeMethod(this, [this, cause] { emit failed(cause); }, Qt::QueuedConnection);
}

} // namespace fusion
