#pragma once

#include "ui/model/document.h"

#include <QUndoGroup>

namespace fftscope {

/// What the user is doing. The manual calls these the three workspaces.
enum class Mode { Explore, Debug, Learn };

/// Owns the documents, one of which is current: the panes show it and the controls change it. The signals are
/// those of the current document, and all of them are sent when another takes its place. A document that is
/// closed is emptied and used again, so a reference to one stays good.
class Workspace : public QObject {
    Q_OBJECT

public:
    using Then = std::function<void()>;

    explicit Workspace(const Services& services);
    ~Workspace() override;

    const Services& services() const { return services_; }

    Document& current() const { return *shown_.back(); }
    /// Of those that take the user's files, the one that was current last.
    Document& main() const { return *main_; }
    /// An empty one for such data. Like any other, it becomes current when the data that was asked for last
    /// is its own.
    Document& vacant();
    /// Whether data is on its way into any document.
    bool isLoading() const;
    /// The same, unless the sample or this very file is open and untouched, and so can give way.
    Document& documentFor(const QString& path = {});
    /// A document for a feature's own data.
    Document& add(Mode home = Mode::Explore);

    /// Those that have data, in the order in which they got it.
    const std::vector<Document*>& documents() const { return filled_; }
    Mode homeOf(const Document& document) const { return entryOf(document).home; }
    /// Of the others that have data and are at home in `mode`, the one that was current last.
    Document* lastOf(Mode mode, const Document* other = nullptr) const;

    /// It must have data. One whose spectrum was given up becomes current once it has it again.
    void show(Document& document, const Then& then = {});
    /// The same, but the panes keep their view and range, so that only what differs moves.
    void flipTo(Document& document);
    /// Shows what was last explored, or else the sample.
    void resumeExploring() { showOtherThan(nullptr, {}); }
    /// Leaves it, and drops its data unless that has unsaved work.
    void close(Document& document);
    /// The same at the user's wish: it asks about unsaved work, and drops that too.
    void discard(Document& document, const Then& then = {});

    /// The one that is shown beside the current one, if any is. Showing it exchanges the two.
    Document* partner() const { return partner_; }
    void setPartner(Document* document);

    /// For every document, also those that come later.
    void setGuard(const Document::Guard& guard);
    /// Runs `proceed` once the user has kept or dropped the unsaved work of each document.
    void afterSavingAll(const Then& proceed) { afterSavingFrom(0, proceed); }
    /// That of the current document.
    QUndoGroup& history() { return history_; }

    /// Probes and loads the engines in the background.
    void startEngines();

    /// Calls `slot` when the current document's result of this kind changes, or another document's takes
    /// over.
    template <class Kind, class Slot>
    void onResult(const QObject* receiver, Slot slot) const {
        connect(this, &Workspace::resultChanged, receiver, [slot](const Result* result) {
            if (result == nullptr || dynamic_cast<const Kind*>(result) != nullptr)
                slot();
        });
    }

signals:
    /// Another document is about to become current.
    void leaving(bool keepsView);
    /// It comes after the others, when they have shown the new document.
    void currentChanged();
    /// The current document has data that the user asked for, and that continues nothing.
    void opened();
    void sourceChanged();
    void calibrationChanged();
    void settingsChanged();
    void analysisChanged();
    void markingsChanged();
    void modifiedChanged();
    /// Null stands for all of them.
    void resultChanged(const fftscope::Result* result);
    /// Which one it is, or its analysis, or one of its results.
    void partnerChanged();
    void enginesChanged();
    /// Which have data, what that is, or whether they have unsaved work.
    void documentsChanged();
    /// The last of the documents that were loading has its data. It need not be the current one.
    void allLoaded();
    /// These two are of any document.
    void failed(const QString& message);
    void openFailed(const QString& path, const fftscope::ReadOptions& options, const QString& message,
                    const std::exception_ptr& error);

private:
    struct Entry {
        std::unique_ptr<Document> document;
        Mode home;
        bool takesFiles = false;
    };

    const Entry& entryOf(const Document& document) const;
    void forward(Document& document);
    void noteSource(Document& document);
    void noteCleared(Document& document);
    void bringForward(Document& document, bool keepsView, const Then& then);
    void showOtherThan(const Document* other, const Then& then);
    void leave(Document& document, const Then& then);
    /// Those whose spectra may go, the longest unseen first.
    std::vector<Document*> hidden() const;
    void afterSavingFrom(std::size_t number, const Then& proceed);

    const Services& services_;
    Document::Guard guard_;
    QUndoGroup history_;
    std::vector<Entry> entries_;
    std::vector<Document*> filled_;
    /// In the order in which they were last current.
    std::vector<Document*> shown_;
    Document* main_ = nullptr;
    Document* partner_ = nullptr;
    Document* awaited_ = nullptr;
    std::map<std::string, Job> starting_;
};

} // namespace fftscope
