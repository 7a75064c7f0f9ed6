#include "ui/model/workspace.h"

#include "core/data/signals.h"
#include "ui/model/memory_budget.h"
#include "ui/model/strings.h"

#include <QFileInfo>

namespace fftscope {

Workspace::Workspace(const Services& services) : services_(services) {
    main_ = &vacant();
    shown_.push_back(main_);
    history_.setActiveStack(&main_->notebook().history());
}

Workspace::~Workspace() = default;

Document& Workspace::add(Mode home) {
    Document& document =
        *entries_.emplace_back(Entry{std::make_unique<Document>(services_, [this] { return main_; }), home})
             .document;
    document.setGuard(guard_);
    history_.addStack(&document.notebook().history());
    forward(document);
    connect(&document, &Document::awaited, this, [this, &document] { awaited_ = &document; });
    connect(&document, &Document::sourceChanged, this, [this, &document] { noteSource(document); });
    connect(&document, &Document::cleared, this, [this, &document] { noteCleared(document); });
    connect(&document, &Document::modifiedChanged, this, &Workspace::documentsChanged);
    connect(&document, &Document::failed, this, &Workspace::failed);
    connect(&document, &Document::openFailed, this, &Workspace::openFailed);
    document.setRoomMaker([this, &document] {
        // It may be hidden itself by now, and needs its last spectrum to go back to.
        std::vector<Document*> others = hidden();
        std::erase(others, &document);
        return shedAll(others);
    });
    return document;
}

void Workspace::forward(Document& document) {
    for (const auto& [from, to] : {std::pair(&Document::opened, &Workspace::opened),
                                   std::pair(&Document::calibrationChanged, &Workspace::calibrationChanged),
                                   std::pair(&Document::settingsChanged, &Workspace::settingsChanged),
                                   std::pair(&Document::analysisChanged, &Workspace::analysisChanged),
                                   std::pair(&Document::markingsChanged, &Workspace::markingsChanged),
                                   std::pair(&Document::modifiedChanged, &Workspace::modifiedChanged)})
        connect(&document, from, this, [this, &document, signal = to] {
            if (&document == &current())
                emit(this->*signal)();
            else if (&document == partner_ && signal == &Workspace::analysisChanged)
                emit partnerChanged();
        });
    connect(&document, &Document::resultChanged, this, [this, &document](const Result* result) {
        if (&document == &current())
            emit resultChanged(result);
        else if (&document == partner_)
            emit partnerChanged();
    });
}

void Workspace::noteSource(Document& document) {
    if (std::ranges::count(filled_, &document) == 0)
        filled_.push_back(&document);
    const bool wasAwaited = awaited_ == &document && std::exchange(awaited_, nullptr) != nullptr;
    if (&document == &current())
        emit sourceChanged();
    else if (wasAwaited)
        show(document);
    shedBeyondBudget(hidden());
    emit documentsChanged();
    if (!isLoading())
        emit allLoaded();
}

void Workspace::noteCleared(Document& document) {
    std::erase(filled_, &document);
    if (&document != &current())
        std::erase(shown_, &document);
    if (partner_ == &document)
        setPartner(nullptr);
    emit documentsChanged();
}

const Workspace::Entry& Workspace::entryOf(const Document& document) const {
    return *std::ranges::find(entries_, &document, [](const Entry& entry) { return entry.document.get(); });
}

Document& Workspace::vacant() {
    for (const Entry& entry : entries_)
        if (entry.takesFiles && !entry.document->source() && !entry.document->isLoading())
            return *entry.document;
    Document& document = add();
    entries_.back().takesFiles = true;
    return document;
}

Document& Workspace::documentFor(const QString& path) {
    const auto givesWay = [&](Document* document, bool asSample) {
        const Dataset& data = document->source()->dataset();
        return entryOf(*document).takesFiles && document->isUntouched() &&
               (asSample ? isSample(data) : !path.isEmpty() && QFileInfo(qt(data.path)) == QFileInfo(path));
    };
    for (const bool asSample : {false, true})
        for (Document* document : filled_)
            if (givesWay(document, asSample))
                return *document;
    return vacant();
}

bool Workspace::isLoading() const {
    return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.document->isLoading(); });
}

Document* Workspace::lastOf(Mode mode, const Document* other) const {
    for (const std::vector<Document*>* list : {&shown_, &filled_})
        for (auto each = list->rbegin(); each != list->rend(); ++each)
            if (*each != other && (*each)->source() && homeOf(**each) == mode)
                return *each;
    return nullptr;
}

std::vector<Document*> Workspace::hidden() const {
    std::vector<Document*> all = filled_;
    std::erase_if(all, [this](const Document* each) {
        return each == &current() || each == partner_ || !entryOf(*each).takesFiles;
    });
    std::ranges::stable_sort(all, std::greater(), [this](const Document* each) {
        return std::find(shown_.rbegin(), shown_.rend(), each) - shown_.rbegin();
    });
    return all;
}

void Workspace::show(Document& document, const Then& then) {
    bringForward(document, partner_ != nullptr && homeOf(document) == Mode::Explore, then);
}

void Workspace::flipTo(Document& document) {
    bringForward(document, true, {});
}

void Workspace::bringForward(Document& document, bool keepsView, const Then& then) {
    if (document.source() && !document.analysis()) {
        awaited_ = &document;
        return document.wake([this, &document, keepsView, then] {
            if (awaited_ == &document)
                bringForward(*std::exchange(awaited_, nullptr), keepsView, then);
        });
    }
    // One that is still getting its spectrum back must not take the place of a later choice.
    if (awaited_ != nullptr && !awaited_->isLoading())
        awaited_ = nullptr;
    if (&document != &current() && document.source()) {
        Document& before = current();
        emit leaving(keepsView && before.source());
        std::erase(shown_, &document);
        shown_.push_back(&document);
        if (partner_ == &document)
            partner_ = homeOf(before) == Mode::Explore ? &before : nullptr;
        if (entryOf(document).takesFiles)
            main_ = &document;
        before.restResults();
        history_.setActiveStack(&document.notebook().history());
        emit sourceChanged();
        emit settingsChanged();
        emit analysisChanged();
        emit markingsChanged();
        emit modifiedChanged();
        emit resultChanged(nullptr);
        emit currentChanged();
        emit partnerChanged();
        shedBeyondBudget(hidden());
    }
    if (then)
        then();
}

void Workspace::setPartner(Document* document) {
    if (document != nullptr && document->source() && !document->analysis())
        return document->wake([this, document] { setPartner(document); });
    if (Document* before = std::exchange(partner_, document == &current() ? nullptr : document))
        before->restResults();
    emit partnerChanged();
}

void Workspace::showOtherThan(const Document* other, const Then& then) {
    if (Document* earlier = lastOf(Mode::Explore, other))
        return show(*earlier, then);
    if (awaited_ != nullptr && entryOf(*awaited_).takesFiles && awaited_->isLoading() && other == nullptr)
        return;
    // The window is never left empty. Nobody asked for the sample, so it yields to whatever was.
    Document& spare = vacant();
    const QSignalBlocker unasked(spare);
    spare.replace({.loader = [](const Progress&) { return sampleMicrograph(); },
                   .activity = "Making the sample",
                   .then =
                       [this, &spare, then, before = &current(), serial = current().dataSerial()] {
                           if (&current() == before && before->dataSerial() == serial)
                               show(spare, then);
                       }});
}

void Workspace::leave(Document& document, const Then& then) {
    if (awaited_ == &document)
        awaited_ = nullptr;
    &document == &current() ? showOtherThan(&document, then) : then();
}

void Workspace::close(Document& document) {
    leave(document, [&document] {
        if (!document.isModified())
            document.clear();
    });
}

void Workspace::discard(Document& document, const Then& then) {
    document.afterSaving([this, &document, then] {
        if (then)
            then();
        leave(document, [&document] { document.clear(); });
    });
}

void Workspace::setGuard(const Document::Guard& guard) {
    guard_ = guard;
    for (const Entry& entry : entries_)
        entry.document->setGuard(guard);
}

void Workspace::afterSavingFrom(std::size_t number, const Then& proceed) {
    if (number == entries_.size())
        return proceed();
    entries_[number].document->afterSaving([this, number, proceed] { afterSavingFrom(number + 1, proceed); });
}

void Workspace::startEngines() {
    // Each has a job of its own, so that a slow or hanging driver holds back no other engine.
    for (const std::string& id : services_.engines.ids())
        starting_[id].start(
            [&engines = services_.engines, id](const Progress&) {
                try {
                    return engines.status(id).info.onGpu && engines.engine(id).info().onGpu;
                } catch (const Error&) {
                    return false; // The registry keeps the reason.
                }
            },
            [this](bool) {
                emit enginesChanged();
                for (Document* document : std::vector(filled_))
                    document->noteEngines();
            });
}

} // namespace fftscope
