#include "ui/model/live/stream.h"

#include "core/spectrum/flatten.h"
#include "ui/model/strings.h"

#include <QPointer>
#include <QScopedValueRollback>

namespace fftscope {

Stream::Stream(Document& document, std::unique_ptr<Feed> feed, Start start)
    : document_(document), feed_(std::move(feed)), start_(std::move(start)) {
    if (start_.change == Change::Frame && document.source())
        path_ = document.source()->dataset().path;
    connect(feed_.get(), &Feed::ready, this, &Stream::pump);
    connect(feed_.get(), &Feed::ended, this, [this](const QString& reason) { ending_ = reason; });
    connect(&document, &Document::awaited, this, [this] {
        if (isDelivering_)
            return;
        userAskedForData_ = true;
        isOpening_ = false; // Their load has taken the place of ours.
    });
    connect(&document, &Document::sourceChanged, this, &Stream::noteSource);
    connect(&document, &Document::analysisChanged, this, &Stream::noteAnalysis);
    connect(&document, &Document::cleared, this, &Stream::leaveDocument);
    connect(&job_, &Job::delivered, this, &Stream::pump);
    connect(&job_, &Job::failed, this, &Stream::report);
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, [this] { document_.setStreaming(false); });
    QMetaObject::invokeMethod(this, &Stream::pump, Qt::QueuedConnection);
}

Stream::~Stream() {
    document_.disconnect(this);
    if (isOpening_)
        document_.stopLoading();
    document_.setStreaming(false);
}

QString Stream::progress() const {
    return frames() > 0 ? QString("frame %1").arg(frames()) : QString();
}

QString Stream::remark() const {
    const auto& shown = document_.analysis();
    if (frames() == 0 || !shown)
        return feed_->remark();
    if (shown->input.statistics.nonFinite > 0)
        return showsMean() ? "this frame holds NaN or infinity, and is left out"
                           : "this frame holds NaN or infinity";
    if (span() > 1 && !shown->transform.isForward())
        return "only forward transforms are averaged";
    return feed_->remark();
}

bool Stream::showsMean() const {
    return document_.analysis() && mean_.lock() == document_.analysis()->spectrum.values.storage();
}

QString Stream::describeAverage() const {
    if (!showsMean())
        return {};
    return average_.count() > span() ? QString("mean power, fading over %1 frames").arg(span())
                                     : QString("mean power of %1 frames").arg(average_.count());
}

void Stream::setSpan(Index span) {
    job_.abandon();
    average_ = PowerAverage(span);
    mean_.reset();
    isCounted_ = false;
    wantsRenewal_ = frames() > 0;
    if (rewind())
        setPaused(false);
    pump();
}

bool Stream::rewind() {
    if (!feed_->rewind())
        return false;
    average_ = PowerAverage(span());
    held_.reset();
    isCounted_ = true;
    wantsRenewal_ = false;
    return true;
}

void Stream::pauseChanged() {
    if (isPaused())
        document_.setStreaming(false);
    pump();
}

void Stream::report(const QString& message) {
    held_.reset();
    wantsRenewal_ = false;
    // A source that repeats its fault with each frame must not keep the banner from being dismissed.
    if (std::exchange(reported_, message) != message)
        emit document_.failed(message);
    QMetaObject::invokeMethod(this, &Stream::pump, Qt::QueuedConnection);
}

void Stream::pump() {
    if (job_.isBusy() || isOpening_ || isDelivering_)
        return;
    if (document_.isLoading()) {
        // A load that is cancelled sends no signal.
        constexpr int lookAgainMilliseconds = 50;
        return QTimer::singleShot(lookAgainMilliseconds, this, &Stream::pump);
    }
    // The frame that is shown joins the average before the next one takes its place.
    if (wantsRenewal_ && !isCounted_ && document_.source())
        return transform(std::nullopt);
    try {
        if (!held_ && !isPaused() && !ending_)
            held_ = feed_->take();
    } catch (const Error& error) {
        return report(error.what());
    }
    if (!held_ || isPaused()) {
        if (wantsRenewal_ && document_.source())
            transform(std::nullopt);
        else if (ending_)
            emit ended(*ending_);
        return;
    }

    const Dataset* before = document_.source() ? &document_.source()->dataset() : nullptr;
    const bool continues = before != nullptr && (frames() > 0 || start_.change == Change::Frame);
    // Masks and peaks mean nothing at another rank.
    if (!continues || before->values.rank() != held_->values.rank())
        open(*std::exchange(held_, {}), Change::Other);
    else if (before->values.shape() != held_->values.shape() || before->storedType != held_->storedType)
        open(*std::exchange(held_, {}), Change::Frame);
    else
        transform(held_);
}

void Stream::open(const Dataset& frame, Change change) {
    const QPointer self(this);
    const QScopedValueRollback own(isDelivering_, true);
    isOpening_ = true;
    document_.replace({.change = change,
                       .reading = start_.reading,
                       .loader = [frame](const Progress&) { return frame; },
                       .activity = "Opening " + qt(frame.name),
                       .adjust = frames() == 0 ? start_.adjust : Adjust(),
                       .first =
                           [self] {
                               if (self)
                                   self->isDelivering_ = true;
                           },
                       .then =
                           [self] {
                               if (!self)
                                   return;
                               self->isOpening_ = self->isDelivering_ = self->isCounted_ = false;
                               self->userAskedForData_ = false;
                               self->wantsRenewal_ = self->span() > 1;
                               self->noteFrame();
                               self->pump();
                           },
                       .otherwise =
                           [self](const QString& message, const std::exception_ptr& error) {
                               if (!self)
                                   return;
                               self->isOpening_ = false;
                               error ? self->report(message) : self->setPaused(true);
                           }});
}

void Stream::transform(const std::optional<Dataset>& frame) {
    const Origins origins = document_.originsOfFrame();
    job_.start(
        [&services = document_.services(), frame, origins, present = document_.source(), average = average_,
         isCounted = isCounted_ && !frame](const Progress& progress) {
            std::shared_ptr<const Source> source = present;
            Settings settings = origins.previous->settings;
            if (frame) {
                Dataset dataset = *frame;
                settings = settingsFor(dataset, origins, services.hostDevice());
                source = std::make_shared<Source>(std::move(dataset));
            }
            // The background is that of the mean, which is far smoother than that of any frame.
            const bool averages = average.span() > 1 && settings.transform.direction == Direction::Forward;
            const bool flattens = averages && std::exchange(settings.flatten, false);
            Averaged made{
                analyse(services.engines, EngineRegistry::Patience::LoadedOnly, source, settings, progress),
                average};
            Analysis& analysis = made.analysis;
            if (!averages)
                return made;
            if (analysis.input.statistics.nonFinite == 0 && !(isCounted && average.continuesWith(analysis))) {
                made.beganAfresh = average.count() > 0 && !average.continuesWith(analysis);
                made.average.add(analysis);
            }
            made.isMean = made.average.count() > 1 && made.average.continuesWith(analysis);
            if (made.isMean)
                analysis.spectrum = made.average.spectrumLike(analysis);
            if (flattens)
                analysis.spectrum = flattened(analysis.spectrum);
            analysis.settings.flatten = flattens;
            return made;
        },
        [this, frame, origins](const Averaged& made) { receive(frame, origins, made); });
}

void Stream::receive(const std::optional<Dataset>& frame, const Origins& origins, const Averaged& made) {
    if (frame && (isPaused() || document_.isLoading()))
        return;
    // The first NaN comes the long way, on which the window offers to replace it.
    if (frame && made.analysis.input.statistics.nonFinite > 0 && !hasAnnouncedNonFinite_)
        return open(*std::exchange(held_, {}), Change::Frame);

    const QScopedValueRollback own(isDelivering_, true);
    const PowerAverage before = std::exchange(average_, made.average);
    const std::weak_ptr<void> meanBefore =
        std::exchange(mean_, made.isMean ? made.analysis.spectrum.values.storage() : nullptr);
    if (frame)
        document_.setStreaming(true);
    if (!document_.takeFrame(origins, made.analysis)) {
        average_ = before;
        mean_ = meanBefore;
        return;
    }
    isCounted_ = true;
    wantsRenewal_ = false;
    if (frame) {
        held_.reset();
        noteFrame();
    }
    // A stack can give the new average all of its frames again.
    if (made.beganAfresh)
        rewind();
}

void Stream::noteFrame() {
    path_ = document_.source()->dataset().path;
    hasAnnouncedNonFinite_ |= document_.analysis()->input.statistics.nonFinite > 0;
    countFrame();
    rest_.start(patienceMilliseconds());
}

void Stream::noteSource() {
    job_.abandon();
    if (isDelivering_)
        return;
    isOpening_ = false;
    if (std::exchange(userAskedForData_, false)) {
        // Another channel or array of the same file is still the file that is followed.
        if (path_.empty() || document_.source()->dataset().path != path_)
            return leaveDocument();
        start_.reading = document_.readOptions();
        feed_->readAs(start_.reading);
        held_.reset();
        average_ = PowerAverage(span());
    }
    isCounted_ = false;
    QMetaObject::invokeMethod(this, &Stream::pump, Qt::QueuedConnection);
}

void Stream::leaveDocument() {
    job_.abandon();
    ending_ = QString();
    held_.reset();
    wantsRenewal_ = false;
    document_.disconnect(this);
    emit ended({});
}

void Stream::noteAnalysis() {
    if (isDelivering_ || span() == 1 || frames() == 0 || showsMean() || (isCounted_ && average_.count() <= 1))
        return;
    // The document has transformed its one frame again.
    wantsRenewal_ = true;
    QMetaObject::invokeMethod(this, &Stream::pump, Qt::QueuedConnection);
}

} // namespace fftscope
