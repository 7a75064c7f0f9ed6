// Live frames, with no window and no display.

#include "core/data/signals.h"
#include "tests/support/checks.h"
#include "tests/support/engines.h"
#include "tests/support/oracle.h"
#include "ui/model/live/live_model.h"
#include "ui/model/results/compare_model.h"

#include <QSignalSpy>
#include <QTemporaryDir>
#include <cstring>
#include <fcntl.h>
#include <random>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace fftscope;
using namespace fftscope::test;

namespace {

constexpr int patience = 120'000;

Array noise(int seed, const Shape& shape = {12, 10}) {
    return uniformNoise(shape, DType::Float32, seed, 0, 100);
}

/// The root of the weighted mean power of the frames' half spectra, by the defining sum.
Array meanOf(const std::vector<Array>& frames, const std::vector<double>& weights) {
    const Transform transform{frames.front().shape(), {0, 1}, Precision::Double, true};
    Array mean = Array::zeros(transform.outputShape(), DType::Float64);
    for (std::size_t number = 0; number < frames.size(); ++number) {
        const Array spectrum = directTransform(transform, frames[number]);
        for (Index i = 0; i < mean.size(); ++i)
            mean.values<double>()[i] += weights[number] * std::norm(spectrum.at(i));
    }
    for (double& value : mean.values<double>())
        value = std::sqrt(value);
    return mean;
}

Array meanOfSlices(const Array& stack) {
    const Index count = stack.shape()[0];
    const Index bytes = stack.bytes() / count;
    std::vector<Array> slices;
    for (Index number = 0; number < count; ++number)
        std::copy_n(stack.data() + number * bytes, bytes,
                    slices.emplace_back(Shape{stack.shape()[1], stack.shape()[2]}, stack.type()).data());
    return meanOf(slices, std::vector(count, 1 / static_cast<double>(count)));
}

struct Rig {
    Workspace workspace{services()};
    Document& document = workspace.main();
    std::shared_ptr<ViewLink> view = std::make_shared<ViewLink>();
    LiveModel model{workspace, view, {}};
    QSignalSpy failures{&workspace, &Workspace::failed};
    QTemporaryDir folder;
    int script = -1;

    Rig() {
        document.edit([](Settings& settings) { settings.engine = EngineRegistry::hostId; });
    }
    ~Rig() { close(script); }

    void listen() {
        std::array<int, 2> ends{};
        QCOMPARE(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()), 0);
        script = ends[0];
        model.listen(ends[1]);
    }
    void post(QByteArray text, const Array& values, bool sealed = true) const {
        const int file = memfd_create("frame", MFD_ALLOW_SEALING);
        QCOMPARE(::write(file, values.data(), values.bytes()), values.bytes());
        QCOMPARE(fcntl(file, F_ADD_SEALS, sealed ? F_SEAL_SHRINK : 0), 0);
        iovec body{text.data(), static_cast<std::size_t>(text.size())};
        alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof file)> control{};
        msghdr message{nullptr, 0, &body, 1, control.data(), control.size(), 0};
        *CMSG_FIRSTHDR(&message) = {CMSG_LEN(sizeof file), SOL_SOCKET, SCM_RIGHTS};
        std::memcpy(CMSG_DATA(CMSG_FIRSTHDR(&message)), &file, sizeof file);
        QCOMPARE(sendmsg(script, &message, 0), text.size());
        close(file);
    }
    void send(const Array& values) {
        QStringList lengths;
        for (const Index length : values.shape())
            lengths << QString::number(length);
        post(QString(R"({"buffer": 1, "type": "float32", "shape": [%1]})").arg(lengths.join(',')).toUtf8(),
             values);
        QVERIFY(comesToShow(values));
    }

    QString write(const QString& name, const Array& values) const {
        services().files.write(folder.filePath(name).toStdString(), values);
        return folder.filePath(name);
    }
    bool shows(const Array& values) const {
        if (!document.source() || document.source()->dataset().values.shape() != values.shape())
            return false;
        const Array shown = document.source()->dataset().values.as(values.type());
        return std::memcmp(shown.data(), values.data(), values.bytes()) == 0;
    }
    bool comesToShow(const Array& values) const {
        return QTest::qWaitFor([&] { return shows(values); }, patience) && waitUntilIdle(patience);
    }
    Array stored() const {
        const Field& spectrum = workspace.current().analysis()->spectrum;
        return spectrum.device().download(spectrum.values);
    }
};

} // namespace

class LiveTest : public QObject {
    Q_OBJECT

private slots:
    void aHalfWrittenFileIsWaitedFor_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("inFolder");
        for (const char* name : {"a.npy", "a.mrc", "a.tif", "a.csv"})
            for (const bool inFolder : {false, true})
                QTest::addRow("%s %d", name, static_cast<int>(inFolder)) << name << inFolder;
    }
    void aHalfWrittenFileIsWaitedFor() {
        QFETCH(QString, name);
        QFETCH(bool, inFolder);
        Rig rig;
        const Array first = Array::of({2, 2}, {1, 2, 3, 4}).as(DType::Float32);
        const Array second = Array::of({4, 2}, {5, 6, 7, 8, 9, 10, 11, 12}).as(DType::Float32);
        const auto bytesOf = [&](const Array& values, const QByteArray& text) {
            if (name.endsWith("csv"))
                return text;
            QFile whole(rig.write('.' + name, values));
            return whole.open(QFile::ReadOnly) ? whole.readAll() : QByteArray();
        };
        // Half of this text is a valid table.
        const QByteArray bytes = bytesOf(second, "5.0 6.0\n7.0 8.0\n9.0 10.\n11. 12.\n");
        const QString path = rig.folder.filePath(name);
        rig.model.follow(inFolder ? rig.folder.path() : path);
        services().files.writeBytes(path.toStdString(), bytesOf(first, "1 2\n3 4\n").toStdString());
        QVERIFY(rig.comesToShow(first));

        QFile file(inFolder ? rig.folder.filePath('b' + name) : path);
        QVERIFY(file.open(QFile::WriteOnly | QFile::Unbuffered));
        file.write(bytes.first(bytes.size() / 2));
        QTRY_VERIFY_WITH_TIMEOUT(rig.model.live()->remark().contains("is complete"), patience);
        QVERIFY(rig.shows(first));
        file.write(bytes.sliced(bytes.size() / 2));
        file.close();
        QVERIFY(rig.comesToShow(second));
        QCOMPARE(rig.model.live()->frames(), 2);
        QVERIFY(rig.failures.isEmpty());
    }

    void aFolderShowsItsNewestFrameUntilOtherDataIsOpened() {
        Rig rig;
        for (const int number : {1, 2, 10})
            rig.write(QString("frame%1.npy").arg(number), noise(number));
        services().files.writeBytes(rig.folder.filePath("log.txt").toStdString(), "1 2 3\n");
        rig.model.follow(rig.folder.path());
        QVERIFY(rig.comesToShow(noise(10)));
        QCOMPARE(rig.model.live()->frames(), 1);

        rig.model.live()->setPaused(true);
        for (int number = 11; number <= 30; ++number)
            rig.write(QString("frame%1.npy").arg(number), noise(number));
        QTest::qWait(100);
        QVERIFY(rig.shows(noise(10)));
        rig.model.live()->setPaused(false);
        QVERIFY(rig.comesToShow(noise(30)));
        VERIFY_AT_MOST(rig.model.live()->frames(), 3);
        QCOMPARE(rig.document.source()->dataset().name, "frame30.npy");

        rig.document.open(rig.folder.filePath("missing.npy"));
        rig.write("frame2.npy", noise(31));
        QVERIFY(rig.comesToShow(noise(31)));
        rig.document.open(rig.folder.filePath("frame1.npy"));
        QVERIFY(rig.comesToShow(noise(1)));
        QVERIFY(rig.model.live() == nullptr);
    }

    void aFrameKeepsTheWorkAndCompareWaits() {
        Rig rig;
        rig.listen();
        rig.send(noise(1));
        QVERIFY(rig.model.live() == nullptr);
        rig.document.edit([](Settings& settings) { settings.preparation.window = Window::Hann; });
        rig.document.setCalibration({{Spacing{2, "nm"}, Spacing{2, "nm"}}, Calibration::Origin::User});
        rig.document.notebook().edit("Mask", [](Markings& markings) { markings.masks.emplace_back(); });
        QVERIFY(waitUntilIdle(patience));
        auto& compare = rig.document.result<CompareModel>();
        const QSignalSpy announcements(&rig.document, &Document::sourceChanged);
        std::vector<Result::State> states;
        const QObject listener;
        connect(&rig.document, &Document::analysisChanged, &listener, [&] {
            compare.setWanted(true);
            states.push_back(compare.state());
        });
        rig.send(noise(2));
        QCOMPARE(states.front(), Result::State::Absent);
        QVERIFY(announcements.isEmpty());
        QCOMPARE(rig.document.analysis()->settings.preparation.window, Window::Hann);
        QCOMPARE(rig.document.analysis()->spectrum.calibration.along(0)->step, 2);
        QCOMPARE(rig.document.markings().masks.size(), 1U);
        rig.model.live()->setPaused(true);
        QVERIFY(compare.state() != Result::State::Absent);
    }

    void averagesAreMeanPowers() {
        Rig rig;
        rig.listen();
        rig.send(noise(0));
        rig.send(noise(1));
        rig.model.setSpan(PowerAverage::all);
        QVERIFY(waitUntilIdle(patience));
        rig.send(noise(2));
        Array spoilt = noise(9).clone();
        spoilt.values<float>()[5] = NAN;
        rig.send(spoilt);
        VERIFY_CONTAINS(rig.model.live()->remark(), "left out");
        rig.send(noise(3));
        const Array three = meanOf({noise(1), noise(2), noise(3)}, {1 / 3.0, 1 / 3.0, 1 / 3.0});
        VERIFY_AT_MOST(distance(rig.stored(), three), 1e-6);
        QCOMPARE(rig.model.describeAverage(), "mean power of 3 frames");

        // Flattening comes after the mean, and so keeps it.
        for (const bool flatten : {true, false}) {
            rig.document.edit([&](Settings& settings) { settings.flatten = flatten; });
            QVERIFY(waitUntilIdle(patience));
            QCOMPARE(rig.model.describeAverage(), "mean power of 3 frames");
            QCOMPARE(distance(rig.stored(), three) < 1e-6, !flatten);
        }
        rig.document.edit([](Settings& settings) { settings.preparation.subtractMean = true; });
        QVERIFY(waitUntilIdle(patience));
        QCOMPARE(rig.model.describeAverage(), "");
        rig.document.edit([](Settings& settings) { settings.preparation.subtractMean = false; });

        rig.model.setSpan(2);
        const Shape other{6, 7};
        for (const int seed : {4, 5, 6})
            rig.send(noise(seed, other));
        const Array fading = meanOf({noise(4, other), noise(5, other), noise(6, other)}, {0.25, 0.25, 0.5});
        VERIFY_AT_MOST(distance(rig.stored(), fading), 1e-6);

        const QSignalSpy ends(&rig.model, &LiveModel::ended);
        close(std::exchange(rig.script, -1));
        QTRY_COMPARE_WITH_TIMEOUT(ends.size(), 1, patience);
        QCOMPARE(rig.model.describeAverage(), "mean power, fading over 2 frames");
        VERIFY_AT_MOST(distance(rig.stored(), fading), 1e-6);
    }

    void badMessagesAreRefusedAndTheStreamGoesOn() {
        Rig rig;
        rig.listen();
        rig.send(noise(1));
        const auto header = [](const char* type, const char* shape) {
            return QString(R"({"buffer": 1, "type": "%1", "shape": %2})").arg(type, shape).toUtf8();
        };
        const std::vector<std::tuple<QByteArray, bool, const char*>> cases{
            {"words", true, "malformed"},
            {header("object", "[2]"), true, "type is not known"},
            {header("float32", "[2]") + QByteArray(5000, ' '), true, "malformed"},
            {header("float32", "[-2]"), true, "not a list of lengths"},
            {header("float32", "[1000, 1000]"), true, "its shape needs"},
            {header("float32", "[4000000000, 4000000000]"), true, ""},
            {header("float32", "[0]"), true, "no values"},
            {header("float32", "[2]"), false, "sealed"}};
        for (const auto& [text, sealed, cause] : cases) {
            rig.post(text, noise(2), sealed);
            QTRY_COMPARE_WITH_TIMEOUT(rig.failures.size(), 1, patience);
            VERIFY_CONTAINS(rig.failures.takeFirst().first().toString(), cause);
            QVERIFY(rig.shows(noise(1)));
        }
        rig.send(noise(3));
        rig.model.stop();
        QCOMPARE(::send(rig.script, "x", 1, MSG_NOSIGNAL), -1);
    }

    void aStackPlaysAndIsAveragedOnce() {
        Rig rig;
        const Array stack = noise(1, {3, 5, 7});
        rig.document.open(rig.write("stack.npy", stack));
        QVERIFY(rig.comesToShow(stack));
        rig.view->adopt(rig.document.analysis()->input.field);
        std::vector<Index> seen;
        connect(rig.view.get(), &ViewLink::changed, [&] { seen.push_back(rig.view->plane().position[0]); });
        rig.model.play();
        QTRY_VERIFY_WITH_TIMEOUT(seen.size() >= 3, patience);
        QCOMPARE(std::vector(seen.begin(), seen.begin() + 3), (std::vector<Index>{2, 0, 1}));
        QCOMPARE(rig.document.analysis()->transform.axes, (Axes{1, 2}));

        rig.model.setSpan(PowerAverage::all);
        for (const Precision precision : {Precision::Single, Precision::Double}) {
            QTRY_VERIFY_WITH_TIMEOUT(&rig.workspace.current() != &rig.document, patience);
            rig.workspace.current().edit(
                [&](Settings& settings) { settings.transform.precision = precision; });
            QVERIFY(waitUntilIdle(patience));
            QCOMPARE(rig.model.describeAverage(), "mean power of 3 frames");
            VERIFY_AT_MOST(distance(rig.stored(), meanOfSlices(stack)),
                           precision == Precision::Single ? 1e-6 : 1e-13);
        }
        rig.model.stop();
        QCOMPARE(&rig.workspace.current(), &rig.document);
    }

    void eachFrameOfAStackCountsOnceWhateverIsChangedMeanwhile() {
        const Array stack = noise(1, {3, 5, 7});
        for (unsigned seed = 0; seed < 40; ++seed) {
            Rig rig;
            rig.document.open(rig.write("stack.npy", stack));
            QVERIFY(rig.comesToShow(stack));
            rig.view->adopt(rig.document.analysis()->input.field);
            rig.model.play();
            QVERIFY(waitUntilIdle(patience));
            rig.model.setSpan(PowerAverage::all);

            std::mt19937 random(seed);
            const auto meddle = [&] {
                switch (random() % 5) {
                case 0: return rig.model.live()->setPaused(!rig.model.live()->isPaused());
                case 1: return rig.model.setSpan(PowerAverage::all);
                default:
                    rig.workspace.current().edit([](Settings& settings) {
                        auto& precision = settings.transform.precision;
                        precision = precision == Precision::Double ? Precision::Single : Precision::Double;
                    });
                }
            };
            int chances = 8;
            const QObject meddler;
            connect(rig.model.document(), &Document::analysisChanged, &meddler, [&] {
                if (chances-- > 0 && random() % 2 == 0)
                    QTimer::singleShot(0, &meddler, meddle);
            });
            do {
                rig.model.live()->setPaused(false);
                QVERIFY(waitUntilIdle(patience));
            } while (rig.model.live()->isPaused());
            QCOMPARE(rig.model.describeAverage(), "mean power of 3 frames");
            VERIFY_AT_MOST(distance(rig.stored(), meanOfSlices(stack)), 1e-6);
        }
    }

    void aRangeIsHeldUntilTheDataLeavesItOrTheUserTakesOver() {
        const auto contrast = std::make_shared<Contrast>();
        RangeHold hold(contrast);
        const auto rangeAfter = [&](Range automatic) {
            contrast->setData({.automatic = automatic}, ColourMap::Grey, "value");
            hold.hold();
            return contrast->range();
        };
        QCOMPARE(rangeAfter({0, 10}), (Range{0, 10}));
        QCOMPARE(rangeAfter({1, 14}), (Range{0, 10}));
        QCOMPARE(rangeAfter({0, 900}), (Range{0, 900}));
        contrast->setRange({2, 3});
        QCOMPARE(rangeAfter({0, 800}), (Range{2, 3}));
        hold.release();
        QVERIFY(contrast->isLocked());
        contrast->setLocked(false);
        QCOMPARE(rangeAfter({0, 700}), (Range{0, 700}));
        QVERIFY(!contrast->isLocked());
    }
};

QTEST_GUILESS_MAIN(LiveTest)
#include "live_test.moc"
