#pragma once

#include <QObject>
#include <QStringList>

#include <functional>

namespace fusion {

class GatewayLink;

/// Keeps offering the names of the gateway's chat models, after `first`.
void offerModelNames(GatewayLink& link, QObject* context, const QStringList& first,
                     const std::function<void(const QStringList&)>& suggest);

} // namespace fusion
