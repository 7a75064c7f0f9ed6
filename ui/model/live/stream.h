#pragma once

#include "ui/model/document.h"
#include "ui/model/live/feed.h"
#include "ui/model/live/live.h"
#include "ui/model/live/power_average.h"

#include <QTimer>

namespace fftscope {

/// Brings a feed's frames into a document, one at a time: the next is taken only when the last is shown.
/// It ends when the document is given other data.
class Stream : public Live {
    Q_OBJECT

public:
    /// How the first frame is opened. Change::Frame continues the document's present work.
    struct Start {
        Change change = Change::Other;
        ReadOptions reading;
        Adjust adjust;
    };

    /// The document must outlive it.
    Stream(Document& document, std::unique_ptr<Feed> feed, Start start);
    ~Stream() override;

    Document& document() const { return document_; }
    QString title() const override { return feed_->title(); }
    QString progress() const override;
    QString remark() const override;
    /// A frame has loaded, and the user has been asked about the unsaved work that it would replace.
    bool awaitsAnswer() const { return isOpening_ && !document_.isLoading(); }

    /// As in PowerAverage. Setting it starts the average afresh.
    Index span() const { return average_.span(); }
    void setSpan(Index span);
    /// "mean power of 12 frames", or empty if the document's spectrum is that of one frame.
    QString describeAverage() const;

private:
    struct Averaged {
        Analysis analysis;
        PowerAverage average;
        /// Whether the spectrum is the average's.
        bool isMean = false;
        /// Whether the average has dropped its earlier frames, which had other settings.
        bool beganAfresh = false;
    };

    void pauseChanged() override;
    void pump();
    /// Empties the average, if the feed can give it all frames again.
    bool rewind();
    void open(const Dataset& frame, Change change);
    /// Without a frame, it renews the spectrum of the one that the document has.
    void transform(const std::optional<Dataset>& frame);
    void receive(const std::optional<Dataset>& frame, const Origins& origins, const Averaged& made);
    void noteSource();
    void leaveDocument();
    void noteAnalysis();
    void noteFrame();
    void report(const QString& message);
    bool showsMean() const;

    Document& document_;
    std::unique_ptr<Feed> feed_;
    Start start_;
    /// Taken from the feed, and to be tried again.
    std::optional<Dataset> held_;
    std::string path_;
    std::optional<QString> ending_;
    QString reported_;

    bool isOpening_ = false;
    /// The document's signals are of this stream's own doing.
    bool isDelivering_ = false;
    bool userAskedForData_ = false;
    bool hasAnnouncedNonFinite_ = false;

    PowerAverage average_;
    /// Whether the document's frame is in the average, or will come again.
    bool isCounted_ = false;
    bool wantsRenewal_ = false;
    std::weak_ptr<void> mean_;

    QTimer rest_;
    Job job_;
};

} // namespace fftscope
