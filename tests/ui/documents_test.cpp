// Several documents in one window.
#include "core/data/signals.h"
#include "tests/support/oracle.h"
#include "tests/support/waves.h"
#include "tests/ui/window_driver.h"
#include "ui/files/table_text.h"
#include "ui/view/plot.h"

#include <QSemaphore>
#include <QTableWidget>

using namespace fftscope;
using namespace fftscope::test;

namespace {

Array stripes(double amplitude, double fx) {
    const Array noise = uniformNoise({64, 80}, DType::Float32, 5);
    return generate(noise.shape(), [&](const Shape& p) {
        return amplitude * (wave(p, 0, fx) + noise.at(p[0] * 80 + p[1]).real());
    });
}

Calibration pixelsOf(double step, const std::string& unit) {
    return {{Spacing{step, unit}, Spacing{step, unit}}, Calibration::Origin::Header};
}

QString nameOf(const WindowDriver& app) {
    return asQString(app.document().source()->dataset().name);
}

double strongestFrequency(const QCPGraph& graph) {
    return std::max_element(graph.data()->constBegin(), graph.data()->constEnd(),
                            [](const QCPGraphData& a, const QCPGraphData& b) { return a.value < b.value; })
        ->key;
}

} // namespace

class DocumentsTest : public QObject {
    Q_OBJECT

private slots:
    void eachTabHasItsOwnSettingsMarkingsUndoAndView() {
        const WindowDriver app;
        app.trigger("openSample");
        app.open(stripes(1, 0.1), {}, "a.npy");
        app.click("Hann");
        app.trigger("peaksCommand");
        app.click("findPeaks");
        app.trigger("quantity3");
        app.spectrum().link()->setZoom({2, {0.4, 0.5}});
        app.input().contrast()->setRange({-3, 5});

        app.open(stripes(1, 0.3), {}, "b.npy");
        QCOMPARE(app.tabs(), (QStringList{"a.npy •", "b.npy"}));
        QVERIFY(app.markings().peaks.empty() && !app.find<QAction>("undo").isEnabled());
        QCOMPARE(app.document().settings().preparation.window, Window::None);
        QCOMPARE(app.spectrum().scene().quantity, Quantity::LogMagnitude);
        QVERIFY(app.spectrum().scene().zoom == Zoom() && !app.input().contrast()->isLocked());

        app.trigger("nextTab");
        QCOMPARE(app.spectrum().scene().quantity, Quantity::Phase);
        QCOMPARE(app.spectrum().scene().zoom, (Zoom{2, {0.4, 0.5}}));
        QCOMPARE(app.input().scene().range, (Range{-3, 5}));
        app.trigger("undo");
        QVERIFY(app.markings().peaks.empty());
        QCOMPARE(app.document().settings().preparation.window, Window::Hann);

        // The window is never empty.
        app.trigger("closeTab");
        app.trigger("closeTab");
        QCOMPARE(app.tabs().size(), 1);
        QVERIFY(isSample(app.document().source()->dataset()));
    }

    void twoStandSideBySideWithOneViewAndRange() {
        const WindowDriver app;
        // The same 1 nm period, at two pixel sizes in two units.
        app.drop({app.write("a.tif", stripes(1, 0.1), pixelsOf(0.1, "nm")),
                  app.write("b.mrc", stripes(9, 0.2), pixelsOf(2, "angstrom"))});
        QCOMPARE(app.tabs().size(), 2);
        QCOMPARE(nameOf(app), "b.mrc");
        app.click("sideBySideButton");
        app.screenshot("side-by-side");
        FieldView& other = app.find<FieldPane>("partnerSpectrum").view();
        QVERIFY(other.isVisible());
        VERIFY_NEAR(std::abs(other.field().at(Shape{32, 48})), 64 * 80 / 2.0, 100);
        QCOMPARE(other.scene().range, app.spectrum().scene().range);
        other.link()->setZoom({3, {0.6, 0.5}});
        QCOMPARE(app.spectrum().scene().zoom, (Zoom{3, {0.6, 0.5}}));
        app.trigger("quantity3");
        QCOMPARE(other.scene().quantity, Quantity::Phase);
        const auto& plot = app.find<Plot>("profilePlot");
        for (const int graph : {0, 1})
            VERIFY_NEAR(strongestFrequency(*plot.graph(graph)), 0.1, 0.01);

        app.trigger("flip");
        QCOMPARE(nameOf(app), "a.tif");
        VERIFY_NEAR(std::abs(other.field().at(Shape{32, 56})), 9 * 64 * 80 / 2.0, 900);
        QCOMPARE(other.scene().zoom, (Zoom{3, {0.6, 0.5}}));
        VERIFY_NEAR(strongestFrequency(*plot.graph(1)), 1, 0.1);
        app.trigger("closeTab");
        QVERIFY(!other.isVisible() && !plot.graph(1)->visible());
    }

    void aFlipHoldsTheViewAndTheRange() {
        const WindowDriver app;
        app.open(stripes(1, 0.1), {}, "a.npy");
        app.open(stripes(100, 0.1), {}, "b.npy");
        app.spectrum().link()->setZoom({2});
        const Range range = app.spectrum().scene().range;
        for (const char* name : {"a.npy", "b.npy"}) {
            app.trigger("flip");
            QCOMPARE(nameOf(app), name);
            QCOMPARE(app.spectrum().scene().range, range);
            QCOMPARE(app.spectrum().scene().zoom.factor, 2.0);
        }
    }

    void resultsOpenAsDocuments() {
        const WindowDriver app(true);
        const Array data = stripes(1, 0.1);
        app.open(data, pixelsOf(2, "nm"), "a.tif");
        auto& map = app.find<FieldView>("map-fftw");
        const Array errors = map.field().download();
        WindowDriver::clickAt(map, map.rect().center());
        app.find<FieldPane>("enlargedMap").view().setFocus();
        if (!QTest::qWaitFor([&] { return app.find<FieldPane>("enlargedMap").view().hasFocus(); }))
            QSKIP("another window has the keyboard");
        app.trigger("openAsDocument");
        QCOMPARE(distance(app.document().source()->dataset().values, errors), 0.0);

        app.clickTab("documents", 0);
        app.trigger("filterCommand");
        app.click("findSpikes");
        app.click("openFiltered");
        QCOMPARE(nameOf(app), "Filtered of a.tif");
        VERIFY_AT_MOST(amplitudeOf(app.document().source()->dataset().values, 0, 0.1), 0.01);

        app.clickTab("documents", 0);
        app.trigger("region");
        app.type("regionSlices", "3:9, 10:30");
        app.click("openRegion");
        const Dataset& region = app.document().source()->dataset();
        QCOMPARE(region.values.shape(), (Shape{6, 20}));
        QCOMPARE(region.values.at(2 * 20 + 5), data.at(5 * 80 + 15));
        QCOMPARE(region.calibration.along(1), (Spacing{2, "nm"}));
    }

    void aFolderHasPreviousAndNext() {
        const WindowDriver app;
        app.open(stripes(1, 0.1), {}, "9.npy");
        QVERIFY(!app.find<QWidget>("nextFileButton").isVisible());
        app.open(stripes(1, 0.2), {}, "10.npy");
        QCOMPARE(app.find<QLabel>("placeInFolder").text(), "2 of 2");
        app.click("previousFileButton");
        QCOMPARE(app.tabs(), (QStringList{"9.npy", "9.npy"}));
    }

    void theDataPanelShowsTheHeaderAsText() {
        const WindowDriver app;
        Dataset dataset = Dataset::from(stripes(1, 0.1), "a");
        dataset.attributes = {{"Voltage", "300 kV"}, {"Note", "<b>cold</b>"}};
        app.document().load("Opening", [dataset](const Progress&) { return dataset; });
        app.trigger("dataCommand");
        QCOMPARE(csvOf(app.find<QTableWidget>("attributes")),
                 "Name,Value\nVoltage,300 kV\nNote,<b>cold</b>\n");
    }

    void aFileThatFailsAmongOthersIsNamed() {
        const WindowDriver app;
        app.open(stripes(1, 0.1), {}, "first.npy");
        services().files.writeBytes(app.path("cut.npy").toStdString(), "\x93NUMPY\x01");
        app.drop(
            {app.path("cut.npy"), app.write("a.tif", stripes(1, 0.2)), app.write("b.tif", stripes(1, 0.3))});
        QCOMPARE(app.tabs().size(), 3);
        VERIFY_CONTAINS(app.banner(), "cut.npy");
        app.open(stripes(1, 0.4), {}, "later.npy");
        QCOMPARE(app.banner(), "");
    }

    void aFailureIsForgottenWhenAHiddenTabWasTheLastToLoad() {
        const WindowDriver app;
        app.open(stripes(1, 0.1), {}, "first.npy");
        services().files.writeBytes(app.path("cut.npy").toStdString(), "\x93NUMPY\x01");
        const auto mayFinish = std::make_shared<QSemaphore>();
        app.workspace().documentFor().load("Opening", [mayFinish](const Progress&) {
            mayFinish->acquire();
            return Dataset::from(stripes(1, 0.2), "slow");
        });
        app.window().open({app.path("cut.npy")});
        app.window().open({app.write("quick.tif", stripes(1, 0.3))});
        const bool isShown = QTest::qWaitFor(
            [&] { return nameOf(app) == "quick.tif" && app.banner().contains("cut.npy"); }, 60'000);
        mayFinish->release();
        WindowDriver::settle();
        QVERIFY(isShown);
        VERIFY_CONTAINS(app.banner(), "cut.npy");
        app.open(stripes(1, 0.4), {}, "later.npy");
        QCOMPARE(app.banner(), "");
    }

    void aRegionKeepsTheUnitAndTheHeader() {
        const WindowDriver app;
        Dataset dataset = Dataset::from(stripes(1, 0.1), "a");
        dataset.attributes = {{"Voltage", "300 kV"}};
        dataset.valueUnit = "nm";
        app.document().load("Opening", [dataset](const Progress&) { return dataset; });
        WindowDriver::settle();
        app.trigger("region");
        app.click("openRegion");
        QCOMPARE(nameOf(app), "Region of a");
        QCOMPARE(app.document().source()->dataset().valueUnit, "nm");
        QCOMPARE(app.document().source()->dataset().attributes, dataset.attributes);
    }

    void aTabThatIsSavedFromBehindKeepsItsView() {
        const WindowDriver app;
        app.open(stripes(1, 0.1), {}, "a.npy");
        Document& behind = app.document();
        app.trigger("peaksCommand");
        app.click("findPeaks");
        app.spectrum().link()->setZoom({2});
        app.open(stripes(1, 0.2), {}, "b.npy");
        app.workspace().discard(behind);
        app.click("Save");
        app.pickFile(app.path("a.fftscope"));
        const Project saved = Project::load(app.path("a.fftscope").toStdString());
        QCOMPARE(saved.spectrumView.value_or(SavedView()).zoom, 2.0);
        QCOMPARE(app.tabs(), QStringList{"b.npy"});
    }

    void aClosedTabThatWasMeasuredAgainstIsFreed() {
        const WindowDriver app;
        app.open(stripes(1, 0.1), {}, "a.npy");
        const std::weak_ptr<const Source> first = app.document().source();
        app.open(stripes(1, 0.2), {}, "b.npy");
        app.trigger("shellsCommand");
        app.clickTab("documents", 0);
        app.trigger("peaksCommand");
        app.trigger("closeTab");
        QVERIFY(first.expired());
    }

    void hiddenSpectraGoFirstAndComeBack() {
        qputenv("FFTSCOPE_MEMORY_LIMIT_MB", "80");
        const auto lift = qScopeGuard([] { qunsetenv("FFTSCOPE_MEMORY_LIMIT_MB"); });
        const WindowDriver app;
        // Each is 4 MiB, and so is its spectrum.
        for (int number = 0; number < 9; ++number) {
            app.open(generate({1024, 1024}, [&](const Shape&) { return number + 1; }), {},
                     QString("%1.npy").arg(number));
            QCOMPARE(app.banner(), "");
            if (number == 0)
                app.click("Hann");
        }
        const std::vector<Document*> all = app.workspace().documents();
        QVERIFY(!all.front()->analysis() && all.end()[-2]->analysis());
        app.clickTab("documents", 0);
        QCOMPARE(nameOf(app), "0.npy");
        VERIFY_NEAR(app.spectrum().scene().field.at(Shape{512, 512}).real(), 1024 * 1024 / 4.0, 1);
        app.trigger("undo");
        VERIFY_NEAR(app.spectrum().scene().field.at(Shape{512, 512}).real(), 1024 * 1024, 1);
    }
};

WINDOW_TEST_MAIN(DocumentsTest)
#include "documents_test.moc"
