#include "ui/model/frame_source.h"

namespace fftscope {
namespace {

bool lacksOverview(const Frame& frame) {
    return Overview::helps(frame.view) && !(frame.overview && frame.overview->covers(frame.view));
}

} // namespace

FrameSource::FrameSource(QObject* parent) : QObject(parent) {
    connect(&job_, &Job::failed, this, &FrameSource::failed);
}

void FrameSource::request(const View& view, bool interop) {
    Frame wanted{
        view, {}, frame_ && frame_->overview && frame_->overview->covers(view) ? frame_->overview : nullptr};
    if (!interop) {
        job_.follow(
            [wanted](const Progress&) {
                Frame frame = wanted;
                if (lacksOverview(frame))
                    frame.overview = std::make_shared<Overview>(frame.view);
                Device& device = frame.view.field.device();
                frame.texels = device.download(device.render(frame.plan()));
                return frame;
            },
            [this](Frame frame) { publish(std::move(frame)); });
        return;
    }
    job_.abandon();
    if (lacksOverview(wanted))
        job_.start([view](const Progress&) { return std::make_shared<Overview>(view); },
                   [this](const std::shared_ptr<const Overview>& overview) {
                       publish({frame_->view, {}, overview});
                   });
    publish(std::move(wanted));
}

void FrameSource::clear() {
    job_.abandon();
    frame_.reset();
    emit ready();
}

void FrameSource::publish(Frame frame) {
    frame_ = std::make_shared<Frame>(std::move(frame));
    emit ready();
}

} // namespace fftscope
