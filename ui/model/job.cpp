#include "ui/model/job.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThread>
#include <QThreadPool>
#include <set>
#include <sys/resource.h>
#include <unistd.h>

namespace fftscope {
namespace {

std::set<Job*>& allJobs() {
    static std::set<Job*> jobs;
    return jobs;
}

/// Never destroyed, because that would make the program wait for a plan that nobody wants.
QThreadPool& poolFor(Job::Priority priority) {
    const auto make = [] {
        auto* pool = new QThreadPool;
        pool->setMaxThreadCount(16); // Most are waiting; OpenMP does the sharing of cores.
        return pool;
    };
    static QThreadPool* const normal = make();
    static QThreadPool* const low = make();
    return priority == Job::Priority::Low ? *low : *normal;
}

QString messageOf(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
        return "not enough memory";
    } catch (const std::exception& known) {
        return QString::fromUtf8(known.what());
    }
}

} // namespace

Job::Job(QString label, Priority priority, QObject* parent)
    : QObject(parent), label_(std::move(label)), priority_(priority) {
    allJobs().insert(this);
}

Job::~Job() {
    abandon();
    allJobs().erase(this);
}

void Job::abandon() {
    if (current_)
        current_->cancel();
    current_.reset();
    waiting_ = {};
}

void Job::cancel() {
    if (!isBusy())
        return;
    abandon();
    emit cancelled();
}

void Job::enqueue(Request request) {
    if (!isBusy())
        busySince_.start();
    waiting_ = std::move(request);
    launch();
}

void Job::launch() {
    constexpr int mostRunning = 2;
    if (current_ || !waiting_.work || running_ >= mostRunning)
        return;
    ++running_;
    current_ = std::make_shared<Progress>();
    poolFor(priority_).start([job = QPointer(this), run = current_, low = priority_ == Priority::Low,
                              request = std::exchange(waiting_, {})]() mutable {
        // Qt's thread priorities do nothing on Linux. A refusal only leaves the priority as it was.
        if (low)
            setpriority(PRIO_PROCESS, gettid(), 10);
        std::exception_ptr error;
        try {
            std::exchange(request.work, {})(*run);
        } catch (const std::exception&) {
            error = std::current_exception();
        }
        if (QCoreApplication* application = QCoreApplication::instance())
            QMetaObject::invokeMethod(
                application,
                [job = std::move(job), run, done = std::move(request.done), error] {
                    if (job)
                        job->finish(run, done, error);
                },
                Qt::QueuedConnection);
    });
}

void Job::finish(const std::shared_ptr<Progress>& run, const std::function<void()>& done,
                 const std::exception_ptr& error) {
    --running_;
    const bool wanted = run == current_;
    if (wanted) {
        current_.reset();
        busySince_.start();
    }
    launch();
    if (!wanted)
        return;
    if (error)
        return emit failed(messageOf(error), error);
    const QPointer alive(this);
    done();
    if (alive)
        emit delivered();
}

std::vector<Job*> busyJobs() {
    std::vector<Job*> busy;
    std::ranges::copy_if(allJobs(), std::back_inserter(busy), &Job::isBusy);
    return busy;
}

bool waitUntilIdle(int milliseconds) {
    QElapsedTimer total;
    total.start();
    // A delivery can schedule a repaint that starts more work, so one quiet moment is not enough.
    for (int quiet = 0; quiet < 6; quiet = busyJobs().empty() ? quiet + 1 : 0) {
        if (total.hasExpired(milliseconds))
            return false;
        QThread::msleep(3);
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    return true;
}

void waitForWorkers() {
    poolFor(Job::Priority::Normal).waitForDone();
    poolFor(Job::Priority::Low).waitForDone();
}

} // namespace fftscope
