#include "core/data/signals.h"
#include "core/spectrum/preloader.h"
#include "gpu/probe.h"
#include "tests/support/mock_gpu.h"
#include "tests/support/oracle.h"
#include "tests/support/waves.h"
#include "tests/ui/window_driver.h"
#include "ui/shell/features.h"

#include <QClipboard>
#include <QLabel>
#include <QPlainTextEdit>
#include <QScopeGuard>
#include <QSettings>
#include <QSignalSpy>
#include <clocale>
#include <latch>
#include <random>

using namespace fftscope;
using namespace fftscope::test;
using namespace std::chrono_literals;

namespace {

const Array noise = uniformNoise({12, 10}, DType::Float32, 1);

/// How far the spectrum is from the direct transform of `noise`.
double errorIn(const Analysis& analysis) {
    return distance(analysis.spectrum.device().download(analysis.spectrum.values),
                    directTransform(analysis.transform, noise));
}

bool showsPicture(FieldView& view) {
    const QImage picture = view.grabPicture();
    QSet<QRgb> colours;
    for (int x = 0; x < picture.width(); ++x)
        colours << picture.pixel(x, picture.height() / 3);
    return colours.size() >= 4;
}

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { facts_ = displayFacts(); }
    void cleanup() { displayFacts() = facts_; }

    void brokenProbeGivesReason_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("limit");
        QTest::addColumn<QString>("reason");
        QTest::newRow("crash") << "ulimit -c 0; kill -SEGV $$" << 60000 << "the driver crashed";
        QTest::newRow("hang") << "exec sleep 600" << 100 << "the driver seems to hang";
        QTest::newRow("silent hang") << "exec sleep 600 >&- 2>&-" << 300 << "the driver seems to hang";
        QTest::newRow("exit") << "echo no such card; exit 1" << 60000 << "without a verdict: no such card";
    }

    void brokenProbeGivesReason() {
        QFETCH(QString, script);
        QFETCH(int, limit);
        QFETCH(QString, reason);
        const EngineStatus status = probeInChild({"/bin/sh", "-c", script.toStdString()}, limit * 1ms);
        QVERIFY(!status.available);
        VERIFY_CONTAINS(status.reason, reason);
    }

    void windowWorksWhileProbeHangs() {
        std::latch released(1);
        MockGpu gpu(MockGpu::Cuda::Without, [&] { released.wait(); });
        const WindowDriver driver(false, gpu.services());
        Document& document = driver.document();
        {
            const auto release = qScopeGuard([&] { released.count_down(); });
            document.edit([](Settings& settings) { settings.engine = EngineRegistry::automatic; });
            const QSignalSpy announced(&driver.workspace(), &Workspace::enginesChanged);
            driver.workspace().startEngines();
            QTRY_COMPARE_WITH_TIMEOUT(announced.size(), 1, 60000); // FFTW, which comes after the mock.
            document.open(driver.write("noise.npy", noise));
            QTRY_VERIFY_WITH_TIMEOUT(showsPicture(driver.spectrum()), 60000);
            QCOMPARE(document.analysis()->engine->info().id, "fftw");
        }
        driver.settle();
        QCOMPARE(document.analysis()->engine->info().id, MockGpu::id);
    }

    void gpuMemoryRunsOutAtEachAllocation() {
        MockGpu gpu;
        EngineRegistry& engines = gpu.services().engines;
        engines.engine(MockGpu::id);
        const auto run = [&](const std::string& engine, int allocations) {
            gpu.allocationsLeft = allocations;
            return analyse(engines, EngineRegistry::Patience::LoadedOnly,
                           std::make_shared<Source>(Dataset::from(noise, "noise")), {.engine = engine});
        };
        int allocations = 0;
        for (; errorOf([&] { run(MockGpu::id, allocations); }) != "no error"; ++allocations) {
            QCOMPARE(errorOf([&] { run(MockGpu::id, allocations); }), "not enough GPU memory");
            QCOMPARE(gpu.used.load(), 0);
            const Analysis rescued = run(EngineRegistry::automatic, allocations);
            QCOMPARE(rescued.engine->info().id, "fftw");
            QCOMPARE(rescued.note, "not enough GPU memory; using the CPU");
            VERIFY_AT_MOST(errorIn(rescued), 1e-6);
        }
        QVERIFY(allocations >= 3);
    }

    void largeFileIsUploadedWhileItIsRead_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("allocations");
        QTest::newRow("npy") << "large.npy" << -1;
        QTest::newRow("MRC") << "large.mrc" << -1;
        QTest::newRow("no room") << "large.npy" << 0;
    }

    void largeFileIsUploadedWhileItIsRead() {
        QFETCH(QString, name);
        QFETCH(int, allocations);
        const QTemporaryDir folder;
        const std::string path = folder.filePath(name).toStdString();
        const Array values = uniformNoise({4100, 4200}, DType::Float32, 1);
        MockGpu gpu;
        gpu.services().files.write(path, values);
        Engine& engine = gpu.services().engines.engine(MockGpu::id);

        gpu.allocationsLeft = allocations;
        Preloader preloader(gpu.services().engines, EngineRegistry::automatic);
        const auto source = preloader.sourceOf(gpu.services().files.read(path, {}, {}, preloader.arrival()));
        QCOMPARE(gpu.uploadedInParts.load(), allocations == 0 ? 0 : values.bytes());
        QCOMPARE(engine.isPlanned({values.shape(), {0, 1}, Precision::Single, true}), allocations != 0);
        gpu.allocationsLeft = -1;
        const Array onDevice = source->on(engine.device()).field.download();
        QCOMPARE(onDevice.shape(), values.shape());
        QVERIFY(std::ranges::equal(onDevice.values<float>(), values.values<float>()));
        QCOMPARE(gpu.used.load(), values.bytes());
    }

    void quittingWaitsForAFileThatIsBeingWritten_data() {
        QTest::addColumn<bool>("succeeds");
        QTest::newRow("written") << true;
        QTest::newRow("failed") << false;
    }

    void quittingWaitsForAFileThatIsBeingWritten() {
        QFETCH(bool, succeeds);
        const WindowDriver driver;
        std::latch released(1);
        Job writing("Writing a.npy", Job::Priority::Vital);
        writing.start(
            [&](const Progress&) {
                released.wait();
                return succeeds ? true : throw Error("the disk is full");
            },
            [](bool) {});
        const bool closedAtOnce = driver.window().close();
        released.count_down();
        QVERIFY(!closedAtOnce);
        VERIFY_CONTAINS(driver.banner().toStdString(), QString("Writing a.npy"));
        driver.settle();
        QCOMPARE(driver.window().isVisible(), !succeeds);
    }

    void windowOutlivesFullGpu() {
        MockGpu gpu;
        const WindowDriver driver(false, gpu.services());
        driver.open(noise);
        gpu.allocationsLeft = 1;
        driver.choose("engine", "Mock");
        VERIFY_CONTAINS(driver.banner(), "enough GPU memory");
        QCOMPARE(driver.document().settings().engine, "fftw");
        QVERIFY(showsPicture(driver.spectrum()));

        driver.choose("engine", "Automatic");
        VERIFY_CONTAINS(driver.banner(), "using the CPU");
        gpu.allocationsLeft = -1;
        driver.choose("engine", "Mock");
        QCOMPARE(driver.document().analysis()->engine->info().id, MockGpu::id);
        VERIFY_AT_MOST(errorIn(*driver.document().analysis()), 1e-6);
    }

    void measuringAndFilteringOutliveFullGpu() {
        MockGpu gpu;
        gpu.services().engines.engine(MockGpu::id);
        const WindowDriver driver(false, gpu.services());
        const Array hiss = uniformNoise({500}, DType::Float32, 2);
        driver.open(generate(
            {500}, [&](const Shape& p) { return 3 * std::sin(0.7 * p[0]) + 1e-3 * hiss.at(p[0]).real(); }));
        driver.choose("engine", "Automatic");
        QCOMPARE(driver.document().analysis()->engine->info().id, MockGpu::id);
        const auto textOf = [&](const QString& name) { return driver.find<QLabel>(name).text(); };
        const QString note = "Not enough GPU memory; using the CPU.";

        driver.trigger("signalCommand");
        gpu.allocationsLeft = 0;
        driver.choose("signalWindow", "Blackman");
        VERIFY_CONTAINS(textOf("signalNotes"), note);
        QVERIFY(driver.find<QWidget>("signalTable").isEnabled());

        driver.trigger("filterCommand");
        driver.document().notebook().edit("Add a Mask", [](Markings& markings) {
            markings.masks = {{.kind = Mask::Kind::Wave, .points = {{0.7 / (2 * std::numbers::pi)}}}};
        });
        driver.settle();
        VERIFY_CONTAINS(textOf("removedShare"), "Removed 100% of the energy");
        VERIFY_CONTAINS(textOf("removedShare"), note);

        // An engine that was chosen by name is never replaced.
        gpu.allocationsLeft = -1;
        driver.choose("engine", "Mock");
        gpu.allocationsLeft = 0;
        driver.trigger("signalCommand");
        QVERIFY(!driver.find<QWidget>("signalTable").isEnabled());
    }

    void settingsForOtherDataAreRefused() {
        const WindowDriver driver;
        driver.open(noise);
        const Settings before = driver.document().settings();
        driver.document().edit([](Settings& settings) { settings.transform.axes = {1, 2}; });
        QCOMPARE(driver.document().settings(), before);
        VERIFY_CONTAINS(driver.banner(), "no axis 2");
    }

    void aCancelledDragNamesTheEngineThatStoodIn() {
        MockGpu gpu;
        const WindowDriver driver(false, gpu.services());
        driver.open(noise);
        driver.choose("engine", "Mock");
        Document& document = driver.document();
        document.edit([](Settings& settings) { settings.preparation.region = Region{{0, 0}, {5, 7}}; },
                      Document::Pace::Live);
        driver.settle();
        QCOMPARE(document.analysis()->engine->info().id, "fftw");
        document.edit([](Settings&) {});
        for (Job* job : busyJobs())
            job->cancel();
        QCOMPARE(document.settings().engine, "fftw");
    }

    void cancelledCalibrationIsUndone() {
        const WindowDriver driver;
        driver.open(noise);
        // Only flattening makes a calibration need a transform, and only one that changes the pixels' shape.
        driver.document().edit([](Settings& settings) { settings.flatten = true; });
        driver.settle();
        driver.document().setCalibration({{Spacing{0.25, "nm"}, Spacing{0.5, "nm"}}});
        for (Job* job : busyJobs())
            if (job->label() == "Transforming")
                job->cancel();
        driver.settle();
        QVERIFY(!driver.spectrum().scene().field.calibration.along(0));
        QVERIFY(!driver.document().source()->dataset().calibration.along(0));
    }

    void cudaMemoryRunsOut() {
        REQUIRE_ENGINE("cufft");
        services().engines.engine("cufft");
        const auto source =
            std::make_shared<Source>(Dataset::from(Array::zeros({1024, 1024}, DType::Float32), "0"));
        const auto run = [&](const std::string& engine) {
            return analyse(services().engines, EngineRegistry::Patience::LoadedOnly, source,
                           {.engine = engine});
        };
        {
            // The input fits, and its spectrum does not.
            qputenv("FFTSCOPE_GPU_MEMORY_LIMIT_MB", "6");
            const auto lift = qScopeGuard([] { qunsetenv("FFTSCOPE_GPU_MEMORY_LIMIT_MB"); });
            VERIFY_CONTAINS(errorOf([&] { run("cufft"); }), "not enough GPU memory");
            VERIFY_CONTAINS(run("auto").note, "using the CPU");
        }
        QCOMPARE(run("auto").engine->info().id, "cufft");
    }

    void refusedInteropFallsBackAndIsReported() {
        if (!displayFacts().whyNoInterop.isEmpty())
            QSKIP(qPrintable(displayFacts().whyNoInterop));
        MockGpu gpu;
        const WindowDriver driver(false, gpu.services());
        driver.open(noise);
        const QImage onCpu = driver.spectrum().grabPicture();
        driver.workspace().startEngines();
        driver.choose("engine", "Mock");
        driver.window().repaint();
        driver.settle();
        QVERIFY(driver.spectrum().route() == DisplayRoute::HostCopy);
        QVERIFY(showsPicture(driver.spectrum()));
        QCOMPARE(driver.spectrum().grabPicture(), onCpu);
        VERIFY_CONTAINS(driver.find<QLabel>("run").text(), "host copy");

        driver.trigger("diagnostics");
        driver.click("Copy");
        for (const char* fact : {"fftscope 0.", "OpenGL: ", "Display route: host copy",
                                 "FFTW: ", "No interop: OpenGL runs on another card", "Mock: 1 on Mock GPU"})
            VERIFY_CONTAINS(QApplication::clipboard()->text(), fact);
    }

    void damagedSettingsGiveTheDefaults() {
        const QString file = QSettings().fileName();
        constexpr QSize leftAt(1111, 666);
        {
            const WindowDriver driver;
            persistLayout(driver.window());
            driver.open(noise);
            driver.window().resize(leftAt);
            driver.window().close();
        }
        {
            const WindowDriver driver;
            persistLayout(driver.window());
            QCOMPARE(driver.window().size(), leftAt);
        }
        QMap<QString, QVariant> good;
        for (const QString& key : QSettings().allKeys())
            good[key] = QSettings().value(key);
        QVERIFY(good.contains("geometry"));

        std::mt19937 random(2);
        for (int round = 0; round < 4; ++round) {
            QSettings().setValue("checksum", good["checksum"]);
            for (const char* key : {"geometry", "panel", "divisions/square", "recent"}) {
                QByteArray bytes = good[key].toByteArray() + '?';
                for (int hit = 0; hit <= round; ++hit)
                    bytes[static_cast<qsizetype>(random() % bytes.size())] = static_cast<char>(random());
                QSettings().setValue(key, round % 4 == 1 ? bytes.left(bytes.size() / 2) : bytes);
            }
            QSettings().sync();
            if (QFile text(file); round == 0 && text.open(QIODevice::WriteOnly))
                text.write("[General\nlayout=@ByteArray(\\x\xff\nrecent=@Variant(\\0\\0\\0\\x7f\ngeometry");
            const WindowDriver driver;
            const QByteArray usual = driver.window().saveGeometry();
            persistLayout(driver.window());
            QCOMPARE(driver.window().saveGeometry(), usual);
            driver.open(noise);
            QVERIFY(showsPicture(driver.spectrum()));
        }
        QSettings().clear();
    }

    /// VkFFT prints constants into its kernels, and Qt sets the C library's locale from the environment.
    void decimalCommaChangesNothing_data() {
        QTest::addColumn<QString>("engine");
        for (const std::string& id : services().engines.ids())
            QTest::newRow(id.c_str()) << asQString(id);
    }

    void decimalCommaChangesNothing() {
        QFETCH(QString, engine);
        // A driver may pass its probe, and still be refused beside OpenGL. Loading it finds that out.
        errorOf([&] { services().engines.engine(engine.toStdString()); });
        REQUIRE_ENGINE(engine.toStdString());
        const QTemporaryDir cache;
        const QByteArray usualCache = qgetenv("XDG_CACHE_HOME");
        const auto restore = qScopeGuard([&] {
            std::setlocale(LC_ALL, "C.UTF-8");
            QLocale::setDefault(QLocale::c());
            qputenv("XDG_CACHE_HOME", usualCache);
        });
        qputenv("LOCPATH", (QCoreApplication::applicationDirPath() + "/locales").toLocal8Bit());
        if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr)
            QSKIP("ctest makes the locale, in its test make_locale");
        QCOMPARE(std::localeconv()->decimal_point, ",");
        QLocale::setDefault(QLocale(QLocale::German));
        if (engine == "vkfft") // Kernels from an earlier run would hide a fault.
            qputenv("XDG_CACHE_HOME", cache.path().toLocal8Bit());

        const WindowDriver driver;
        driver.document().edit([&](Settings& settings) { settings.engine = engine.toStdString(); });
        driver.open(noise, {{Spacing{0.25, "nm"}, Spacing{0.25, "nm"}}}, "größe 1,5.tif");
        QCOMPARE(driver.banner(), "");
        QCOMPARE(driver.document().analysis()->engine->info().id, engine.toStdString());
        VERIFY_AT_MOST(errorIn(*driver.document().analysis()), 1e-6);
        QCOMPARE(driver.document().source()->dataset().calibration.along(1)->step, 0.25);
        // Bin (0, 1) of 10 samples at 0.25 nm has a period of 2.5 nm.
        VERIFY_CONTAINS(driver.spectrum().readoutAt({6, 6}), "2.5 nm");
    }

private:
    DisplayFacts facts_;
};

WINDOW_TEST_MAIN(FaultsTest)
#include "faults_test.moc"
