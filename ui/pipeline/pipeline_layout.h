#pragma once

#include <QRect>

#include <vector>

namespace fusion {

/// Stages that work at the same time.
struct PipelineColumn {
    std::vector<QRect> boxes;
    /// Around boxes that stand two abreast. Lines then end at it, rather than at each box.
    QRect frame;
};

/// The same for every run, so that nothing below the diagram moves.
int pipelineHeight(int lineHeight);

/// The columns of the client, the router, the assigner, each of these counts of seats, and the reply.
/// Where the seats need the room, the first three stand above each other.
std::vector<PipelineColumn> layOutPipeline(const std::vector<int>& seatCounts, int width, int lineHeight);

} // namespace fusion
