#include "core/config/secrets/keychain.h"

#include "core/config/file/document.h"
#include "core/platform/apple_keychain.h"
#include "core/platform/conventions.h"
#include "core/platform/system.h"
#include "core/text/text.h"

#include <QCoreApplication>
#include <QPromise>
#include <QThread>
#include <qt6keychain/keychain.h>

namespace fusion {
namespace {

constexpr const char* keychainService = "Fusion Gateway";

/// QtKeychain ties its one queue of jobs to the first thread that uses it, and makes blocking D-Bus calls there.
/// So the process has one thread for it. It is never deleted, since a job may be stuck at exit.
QThread& keychainThread() {
    static QThread* const thread = [] {
        auto* started = new QThread;
        started->setObjectName("keychain");
        started->moveToThread(started);
        started->start();
        qAddPostRoutine([] {
            keychainThread().quit();
            keychainThread().wait(500);
        });
        return started;
    }();
    return *thread;
}

template <typename Job, typename Value>
QFuture<Result<Value>> runJob(const std::string& id, const std::function<void(Job&)>& prepare,
                              const std::function<Result<Value>(Job&)>& outcome) {
    const auto promise = std::make_shared<QPromise<Result<Value>>>();
    promise->start();
    QMetaObject::invokeMethod(&keychainThread(), [=] {
        auto* job = new Job(keychainService);
        job->setKey(keychainEntryPrefix + toQString(id));
        prepare(*job);
        QObject::connect(job, &Job::finished, job, [=] {
            promise->addResult(job->error() == QKeychain::NoError
                                   ? outcome(*job)
                                   : Result<Value>(configurationError(job->errorString().toStdString())));
            promise->finish();
        });
        job->start();
    });
    return promise->future();
}

template <typename Value, typename Call>
QFuture<Result<Value>> callAppleKeychain(const Call& call) {
    const auto promise = std::make_shared<QPromise<Result<Value>>>();
    promise->start();
    QMetaObject::invokeMethod(&keychainThread(), [=] {
        const auto outcome = call(AppleKeychain{keychainService});
        promise->addResult(outcome.transform_error(
            [](const QString& cause) { return configurationError(cause.toStdString()).error(); }));
        promise->finish();
    });
    return promise->future();
}

} // namespace

QFuture<Result<std::string>> readKeychain(const std::string& id) {
    if (onMacOs) {
        return callAppleKeychain<std::string>([id](const AppleKeychain& keychain) {
            return keychain.read(toQString(id)).transform(&QByteArray::toStdString);
        });
    }
    using Job = QKeychain::ReadPasswordJob;
    return runJob<Job, std::string>(id, [](Job&) {}, [](Job& job) { return job.textData().toStdString(); });
}

QFuture<Result<void>> writeKeychain(const std::string& id, const std::string& key) {
    if (onMacOs) {
        return callAppleKeychain<void>([id, key](const AppleKeychain& keychain) {
            return keychain.write(toQString(id), QByteArray::fromStdString(key));
        });
    }
    using Job = QKeychain::WritePasswordJob;
    return runJob<Job, void>(
        id, [key](Job& job) { job.setTextData(toQString(key)); }, [](Job&) { return Result<void>(); });
}

} // namespace fusion
