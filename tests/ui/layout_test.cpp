// The three workspaces, the room that pictures get, and how they are drawn.
#include "core/data/signals.h"
#include "tests/support/oracle.h"
#include "tests/support/waves.h"
#include "tests/ui/window_driver.h"
#include "ui/shell/chip.h"
#include "ui/theme/controls.h"
#include "ui/view/plot.h"
#include "ui/view/range_bar.h"

#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>
#include <QToolButton>

using namespace fftscope;
using namespace fftscope::test;

namespace {

double shareOfPictures(const WindowDriver& app) {
    QRegion covered;
    for (const QWidget* widget : app.window().findChildren<QWidget*>())
        if (widget->isVisible() &&
            (widget->inherits("fftscope::FieldView") || widget->inherits("QCustomPlot")))
            covered += QRect(widget->mapTo(&app.window(), QPoint()), widget->size()) & app.window().rect();
    double area = 0;
    for (const QRect& part : covered)
        area += part.width() * part.height();
    return area / (app.window().width() * app.window().height());
}

bool cutsItsChoice(const QComboBox& combo) {
    QStyleOptionComboBox option;
    option.initFrom(&combo);
    const QRect room =
        combo.style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, &combo);
    return room.width() < combo.fontMetrics().horizontalAdvance(combo.currentText());
}

/// Tables that are wider than their room, and controls that are narrower than their words.
QString clipped(const WindowDriver& app) {
    QStringList faults;
    for (const QWidget* widget : app.window().findChildren<QWidget*>()) {
        if (!widget->isVisible())
            continue;
        const auto* table = qobject_cast<const QTableView*>(widget);
        const auto* label = qobject_cast<const QLabel*>(widget);
        const bool hasWords =
            widget->inherits("QPushButton") || widget->inherits("QCheckBox") ||
            widget->inherits("fftscope::Chip") ||
            (label != nullptr && !label->wordWrap() && !widget->inherits("fftscope::ElidedLabel"));
        if (table != nullptr ? table->horizontalHeader()->length() > table->viewport()->width()
                             : hasWords && (widget->width() < widget->sizeHint().width() ||
                                            widget->geometry().right() >= widget->parentWidget()->width()))
            faults << widget->objectName() + ' ' + widget->property("text").toString();
        if (const auto* combo = qobject_cast<const QComboBox*>(widget);
            combo != nullptr && cutsItsChoice(*combo))
            faults << combo->objectName() + ' ' + combo->currentText();
    }
    return faults.join("; ");
}

void resize(const WindowDriver& app, QSize size) {
    app.window().resize(size);
    QTRY_COMPARE(app.window().size(), size);
    WindowDriver::settle();
}

QRect placeOf(const WindowDriver& app, const QWidget& widget) {
    return {widget.mapTo(&app.window(), QPoint()), widget.size()};
}

Array lattice(const Shape& shape, double period, double noise) {
    const Array random = uniformNoise(shape, DType::Float32, 5);
    return generate(shape, [&](const Shape& p) {
        return wave(p, 0.9 / period, 0.436 / period) + wave(p, -0.436 / period, 0.9 / period) +
               noise * random.at(p[0] * shape[1] + p[1]).real();
    });
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void thePicturesGetTheRoom_data() {
        QTest::addColumn<QSize>("size");
        QTest::newRow("laptop") << QSize(1366, 768);
        QTest::newRow("desktop") << QSize(1920, 1080);
    }

    void thePicturesGetTheRoom() {
        QFETCH(QSize, size);
        const WindowDriver app(true);
        resize(app, size);
        app.trigger("openSample");
        for (const char* panel : {"compare", "repro", "peaks", "profile", "filter", "data"}) {
            app.trigger(panel + QString("Command"));
            if (panel == QString("peaks"))
                app.click("findPeaks");
            app.screenshot(QString("room-%1-%2").arg(QTest::currentDataTag(), panel));
            VERIFY_AT_MOST(0.65, shareOfPictures(app));
            QCOMPARE(clipped(app), "");
            for (const FieldView* view : {&app.input(), &app.spectrum()})
                QCOMPARE(view->sceneLayout().viewport.columns * view->sceneLayout().viewport.rows,
                         768.0 * 768);
        }
        for (const char* page : {"lattice", "strain", "ctf", "density"}) {
            app.trigger(page + QString("Command"));
            QCOMPARE(clipped(app), "");
        }
        const Array input = sampleMicrograph(48, 64).values;
        app.drop({app.write("in.npy", input),
                  app.write("out.npy", directTransform({input.shape(), {1}, Precision::Single}, input))});
        VERIFY_AT_MOST(0.55, shareOfPictures(app));
        QCOMPARE(clipped(app), "");
        app.trigger("learnMode");
        QCOMPARE(clipped(app), "");
    }

    void theArrangementFollowsTheShape() {
        const WindowDriver app;
        const auto open = [&](const Shape& shape) {
            app.open(uniformNoise(shape, DType::Float32, 1));
            app.screenshot("shape-" + asQString(describeShape(shape)));
            return std::pair(placeOf(app, app.input()), placeOf(app, app.spectrum()));
        };
        const QRect all = placeOf(app, app.window().panes());
        for (const Shape& shape : {Shape{500}, Shape{100, 400}}) {
            const auto [input, spectrum] = open(shape);
            QVERIFY(input.width() == all.width() && input.bottom() < spectrum.top());
        }
        QCOMPARE(open({400, 100}).first.height(), all.height());
        QCOMPARE(open({200, 200}).second.height(), all.height());
        QVERIFY(app.find<Plot>("profilePlot").isVisible() && !app.find<FieldPane>("inputSlice1").isVisible());
        open({40, 50, 60});
        QVERIFY(app.find<FieldPane>("inputSlice1").isVisible() &&
                app.find<FieldPane>("spectrumSlice2").isVisible());
    }

    void eachWorkspaceHasOnlyItsOwnControls() {
        const WindowDriver app;
        app.trigger("openSample");
        app.clickTab("panelTabs", 2);
        const QStringList parts{"toolStrip",   "windowChip", "filter",
                                "pastedInput", "lessonList", "labValues"};
        const auto shown = [&] {
            QStringList names = parts;
            names.removeIf([&](const QString& name) { return !app.find<QWidget>(name).isVisible(); });
            return names;
        };
        for (const auto& [mode, own] :
             {std::pair(1, parts.mid(3, 1)), std::pair(2, parts.mid(4)), std::pair(0, parts.first(3))}) {
            app.clickTab("modes", mode);
            QCOMPARE(shown(), own);
        }
        QVERIFY(isSample(app.document().source()->dataset()));
    }

    void everyStepIsAChipThatOpensItsEditor() {
        const WindowDriver app;
        app.open(lattice({128, 160}, 5, 1));
        app.trigger("region");
        app.click("Hann");
        app.click("subtractMean");
        app.choose("padding", "×2");
        QStringList words;
        for (Chip* chip : app.window().findChildren<Chip*>())
            if (chip->isVisible()) {
                words << chip->text();
                chip->click();
                QWidget* editor = QApplication::activePopupWidget();
                QVERIFY2(editor != nullptr, qPrintable(chip->text()));
                app.screenshot("editor-" + chip->objectName(), editor);
                editor->hide();
            }
        words.sort();
        words.first() = words.first().section(" · ", 0, 2); // Without the engine.
        QCOMPARE(words.join('|'),
                 "2-D R2C · float32 · backward|Hann|No mean|Not calibrated|Padded ×2|Prepare|Region 64×80");
        app.type("regionSlices", "0:32, 8:40");
        QCOMPARE(app.spectrum().field().shape(), (Shape{64, 64}));
    }

    void oneKeyHidesAllThatLiesOverThePictures() {
        const WindowDriver app;
        app.trigger("openSample");
        const auto differsFromItsTexels = [&](FieldPane& pane) {
            const QRect plot = pane.view().sceneLayout().plot;
            return pane.grab(plot).toImage().convertToFormat(QImage::Format_RGB32) !=
                   pane.view().grabPicture().convertToFormat(QImage::Format_RGB32);
        };
        for (const bool labelled : {true, false}) {
            for (FieldPane* pane : {&app.window().inputPane(), &app.window().spectrumPane()})
                QCOMPARE(differsFromItsTexels(*pane), labelled);
            app.trigger("hideLabels");
        }
    }

    void theHeadIsUp_data() {
        QTest::addColumn<QString>("sides");
        for (const char* sides : {"SAR", "IPL", "RSA", "LAS", "PIR"})
            QTest::newRow(sides) << sides;
    }

    void theHeadIsUp() {
        QFETCH(QString, sides);
        // Bright towards the top of the head, and in a plane without that, towards the face.
        const auto towards = [&](const Shape& p, QChar side, QChar opposite) {
            return sides.contains(side) ? p[sides.indexOf(side)] : 39 - p[sides.indexOf(opposite)];
        };
        Dataset head = Dataset::from(
            generate({40, 40, 40},
                     [&](const Shape& p) { return 3 * towards(p, 'S', 'I') + towards(p, 'A', 'P'); }),
            "head");
        head.sides = sides.toStdString();
        const WindowDriver app;
        app.document().load("Opening", [head](const Progress&) { return head; });
        app.screenshot("head-" + sides);
        for (FieldView* view : {&app.input(), &app.find<FieldPane>("inputSlice1").view(),
                                &app.find<FieldPane>("inputSlice2").view()}) {
            const QImage picture = view->grabPicture();
            const auto greyAt = [&](double x, double y) {
                return qGray(picture.pixel(x * picture.width(), y * picture.height()));
            };
            QVERIFY(greyAt(0.5, 0.1) - greyAt(0.5, 0.9) >
                    2 * std::abs(greyAt(0.1, 0.5) - greyAt(0.9, 0.5)) + 20);
            const QRectF plot = view->sceneLayout().plot;
            const auto valueAt = [&](double y) {
                return view->field().at(*view->positionAt({plot.center().x(), y})).real();
            };
            QVERIFY(valueAt(plot.top() + 5) > valueAt(plot.bottom() - 5));
        }
    }

    void aNoisyMicrographIsNotFlatGrey() {
        const WindowDriver app;
        app.open(lattice({2048, 2048}, 300, 40));
        const auto spread = [&] {
            const QImage picture = app.input().grabPicture();
            std::vector<int> greys(picture.width());
            for (int x = 0; x < picture.width(); ++x)
                greys[x] = qGray(picture.pixel(x, picture.height() / 2));
            std::ranges::sort(greys);
            return std::pair(greys[greys.size() / 20], greys[greys.size() * 19 / 20]);
        };
        QVERIFY(spread().second - spread().first > 100);
        // Zoomed in, the noise is back, and must not be clipped.
        app.input().link()->setZoom({8});
        WindowDriver::settle();
        QVERIFY(spread().first > 0 && spread().second < 255);
    }

    void anOversampledLatticeOffersAZoom() {
        const WindowDriver app;
        app.open(lattice({256, 256}, 4, 1));
        QVERIFY(!app.find<QToolButton>("zoomToSignalButton").isVisible());
        app.open(lattice({1024, 1024}, 48, 1));
        app.trigger("peaksCommand");
        app.click("findPeaks");
        app.screenshot("oversampled");
        app.click("zoomToSignalButton");
        app.screenshot("oversampled-zoomed");
        const QRectF plot = app.spectrum().sceneLayout().plot;
        const QPointF spot = app.spectrum().pointOf({512 + 19, 512 + 9});
        QVERIFY(plot.contains(spot) && QLineF(spot, plot.center()).length() > plot.width() / 4);
    }
};

WINDOW_TEST_MAIN(LayoutTest)
#include "layout_test.moc"
