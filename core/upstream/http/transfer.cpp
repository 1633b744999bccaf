#include "core/upstream/http/transfer.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/text/version.h"
#include "core/upstream/http/proxy.h"
#include "core/upstream/http/transport.h"

#include <QFutureWatcher>
#include <QPointer>

#include <curl/curl.h>

namespace fusion {
namespace {

constexpr std::size_t maxReplyBytes = maxReplyMegabytes << 20;

/// With socks5h the proxy looks the name up, which is what people behind a filtering resolver need.
QByteArray curlProxy(QUrl proxy) {
    if (proxy.scheme() == "socks5")
        proxy.setScheme("socks5h");
    return proxy.toEncoded();
}

long numberInfo(CURL* easy, CURLINFO what) {
    long number = 0;
    curl_easy_getinfo(easy, what, &number);
    return number;
}

} // namespace

Transfer::Transfer(Transport& transport, HttpRequest request)
    : transport_(transport), request_(std::move(request)), easy_(curl_easy_init()) {
    if (const QFuture<QUrl> lookup = transport_.proxyFor(request_); lookup.isFinished())
        begin(lookup.result());
    else
        awaitProxy(lookup);
}

/// A watcher, because other transfers may wait for the same lookup and a future takes one continuation.
void Transfer::awaitProxy(const QFuture<QUrl>& lookup) {
    auto* watcher = new QFutureWatcher<QUrl>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher] { begin(watcher->result()); });
    watcher->setFuture(lookup);
}

Transfer::~Transfer() {
    curl_multi_remove_handle(transport_.multi_, easy_);
    curl_easy_cleanup(easy_);
    curl_slist_free_all(headerList_);
}

void Transfer::begin(const QUrl& proxy) {
    static_assert(sizeof errorText_ >= CURL_ERROR_SIZE);
    proxy_ = proxy;
    curl_easy_setopt(easy_, CURLOPT_PRIVATE, this);
    curl_easy_setopt(easy_, CURLOPT_URL, request_.url.c_str());
    curl_easy_setopt(easy_, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy_, CURLOPT_FOLLOWLOCATION, long{request_.followsRedirects});
    curl_easy_setopt(easy_, CURLOPT_FRESH_CONNECT, long{request_.freshConnection});
    // Both are always set, so that libcurl does not consult the environment on its own.
    curl_easy_setopt(easy_, CURLOPT_PROXY, curlProxy(proxy).constData());
    curl_easy_setopt(easy_, CURLOPT_NOPROXY, "");
    curl_easy_setopt(easy_, CURLOPT_TCP_NODELAY, 1L);
    curl_easy_setopt(easy_, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy_, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy_, CURLOPT_QUICK_EXIT, 1L); // Cancelling does not wait for a name lookup.
    curl_easy_setopt(easy_, CURLOPT_ERRORBUFFER, errorText_.data());
    curl_easy_setopt(easy_, CURLOPT_WRITEFUNCTION, &Transfer::collect);
    curl_easy_setopt(easy_, CURLOPT_WRITEDATA, this);
    curl_easy_setopt(easy_, CURLOPT_PREREQFUNCTION, &Transfer::countSend);
    curl_easy_setopt(easy_, CURLOPT_PREREQDATA, this);
    // Windows' TLS would otherwise refuse a private authority that publishes no revocations.
    curl_easy_setopt(easy_, CURLOPT_SSL_OPTIONS, long{CURLSSLOPT_REVOKE_BEST_EFFORT});
    if (const QByteArray authorities = qgetenv("SSL_CERT_FILE"); !authorities.isEmpty())
        curl_easy_setopt(easy_, CURLOPT_CAINFO, authorities.constData());
    if (!request_.method.empty())
        curl_easy_setopt(easy_, CURLOPT_CUSTOMREQUEST, request_.method.c_str());
    if (request_.body) {
        curl_easy_setopt(easy_, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body->size()));
        curl_easy_setopt(easy_, CURLOPT_POSTFIELDS, request_.body->data());
        // Each buffer takes a pass of the event loop. libcurl makes it no smaller than 16 KB.
        curl_easy_setopt(easy_, CURLOPT_UPLOAD_BUFFERSIZE,
                         std::min<long>(std::ssize(*request_.body) + 4096, 512L << 10));
    }
    // Model calls ask for no compression, which would hold tokens back. What comes compressed anyway is decoded.
    curl_easy_setopt(easy_, CURLOPT_ACCEPT_ENCODING, request_.body ? "identity" : "");
    setHeaders();
    curl_multi_add_handle(transport_.multi_, easy_);
}

void Transfer::setHeaders() {
    request_.headers.emplace("user-agent", std::string("fusion-gateway/") + productVersion());
    request_.headers["expect"] = ""; // Or libcurl waits for "100 Continue" before a large body.
    for (const auto& [name, value] : request_.headers) {
        std::string line = name;
        line.append(": ").append(value);
        std::ranges::replace_if(line, [](char byte) { return byte == '\r' || byte == '\n'; }, ' ');
        headerList_ = curl_slist_append(headerList_, line.c_str());
    }
    curl_easy_setopt(easy_, CURLOPT_HTTPHEADER, headerList_);
}

std::size_t Transfer::collect(const char* bytes, std::size_t, std::size_t count, void* transfer) {
    auto& self = *static_cast<Transfer*>(transfer);
    self.size_ += self.request_.unlimited ? 0 : count;
    if (self.size_ > maxReplyBytes)
        return CURL_WRITEFUNC_ERROR;
    if (self.unread_.empty())
        self.transport_.due_.emplace_back(&self);
    self.unread_.append(bytes, count);
    return count;
}

/// libcurl repeats a request whose kept connection dies. The provider may bill both, so the repeat of a
/// POST is left to the caller, who records it.
int Transfer::countSend(void* transfer, char*, char*, int, int) {
    auto& self = *static_cast<Transfer*>(transfer);
    ++self.sends_;
    return self.metStaleConnection() ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

int Transfer::status() const {
    return static_cast<int>(numberInfo(easy_, CURLINFO_RESPONSE_CODE));
}

Headers Transfer::headers() const {
    Headers all;
    for (curl_header* header = nullptr; (header = curl_easy_nextheader(easy_, CURLH_HEADER, -1, header));)
        all[lowered(header->name)] = header->value;
    return all;
}

std::string Transfer::destination() const {
    if (proxy_.isEmpty())
        return shownUrl(request_.url);
    return Text::tr("%1 (through the proxy %2)").arg(shownUrl(request_.url), shownUrl(proxy_));
}

void Transfer::deliver() {
    const QPointer<Transfer> alive(this);
    const bool ends = curlResult_ && !std::exchange(over_, true);
    if (const std::string bytes = std::exchange(unread_, {}); !bytes.empty())
        emit received(bytes);
    if (alive && ends)
        emit ended(outcome());
}

Result<void> Transfer::outcome() const {
    if (status() == 407 || numberInfo(easy_, CURLINFO_HTTP_CONNECTCODE) == 407)
        return std::unexpected(
            Error{.kind = ErrorKind::Network,
                  .message = Text::tr("Cannot reach %1: the proxy wants a user name and password. Put them in its URL.")
                                 .arg(destination())});
    if (curlResult_ != CURLE_OK)
        return std::unexpected(failure(*curlResult_));
    const char* target = nullptr;
    curl_easy_getinfo(easy_, CURLINFO_REDIRECT_URL, &target);
    if (!target)
        return {};
    return std::unexpected(
        Error{.kind = ErrorKind::Provider,
              .message = Text::tr("%1 redirects to %2. Keys never follow a redirect: if you trust that address, "
                                  "change the provider's base URL.")
                             .arg(destination(), shownUrl(std::string_view(target)))});
}

Error Transfer::failure(int code) const {
    if (size_ > maxReplyBytes)
        return {.kind = ErrorKind::MalformedReply,
                .message = Text::tr("%1 sent more than %2 MB in one reply, so the call was stopped.")
                               .arg(destination(), maxReplyMegabytes)};
    const std::string cause(trimmed(errorText_[0] ? errorText_.data() : curl_easy_strerror(CURLcode(code))));
    Error error{.kind = ErrorKind::Network, .retryable = true};
    if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE) {
        error.retryable = false;
        error.message = Text::tr("The certificate of %1 is not trusted: %2. For a private authority, name its "
                                 "certificate in the variable SSL_CERT_FILE.")
                            .arg(destination(), cause);
    } else if (code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_WEIRD_SERVER_REPLY) {
        error.retryable = false;
        error.message = Text::tr("%1 is not an HTTP service: %2. Check the address.").arg(destination(), cause);
    } else if (metStaleConnection()) {
        error.message = Text::tr("%1 closed the connection without a reply.").arg(destination());
    } else if (sends_ > 0) {
        error.message = Text::tr("The connection to %1 broke: %2.").arg(destination(), cause);
    } else {
        error.message = Text::tr("Cannot reach %1: %2.").arg(destination(), cause);
    }
    return error;
}

} // namespace fusion
