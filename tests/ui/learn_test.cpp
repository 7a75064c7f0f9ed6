#include "tests/ui/window_driver.h"

#include <QClipboard>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>

using namespace fftscope;
using namespace fftscope::test;

namespace {

void type(const WindowDriver& driver, const QString& edit, const QString& text) {
    auto& field = driver.find<QLineEdit>(edit);
    field.selectAll();
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
    WindowDriver::settle();
}

QString textOf(const WindowDriver& driver, const QString& label) {
    return driver.find<QLabel>(label).text();
}

FieldView& viewOf(const WindowDriver& driver, const QString& pane) {
    return driver.find<FieldPane>(pane).view();
}

/// What is on screen in a pane.
std::vector<Complex128> cellsOf(const WindowDriver& driver, const QString& pane) {
    const Array values = viewOf(driver, pane).scene().field.download().as(DType::Complex128);
    return {values.values<Complex128>().begin(), values.values<Complex128>().end()};
}

using Cells = std::vector<Complex128>;

} // namespace

class LearnTest : public QObject {
    Q_OBJECT

private slots:
    void labShowsWhyTheRoundTripIsNTimesTheInput() {
        const WindowDriver driver;
        driver.trigger("openSample");
        driver.trigger("lab");
        type(driver, "labValues", "1 2 3");
        QCOMPARE(textOf(driver, "noneGain"), "3 = N");
        type(driver, "labValues", "5, 7, 9, 15");
        QCOMPARE(cellsOf(driver, "labSpectrum"), (Cells{36, {-4, 8}, -8, {-4, -8}}));
        QCOMPARE(cellsOf(driver, "labRoundTrip"), (Cells{20, 28, 36, 60}));
        QCOMPARE(textOf(driver, "labSum"), "sum 36, mean 9");
        QCOMPARE(textOf(driver, "labEnergy"), "Σ|x|² = 380");
        QCOMPARE(textOf(driver, "noneEnergy"), "1520 = N·Σ|x|²");
        QCOMPARE(textOf(driver, "orthoEnergy"), "380 = Σ|x|²");
        QCOMPARE(textOf(driver, "forwardDc"), "9 = mean");
        QCOMPARE(textOf(driver, "backwardGain"), "1");
        driver.screenshot("lab");

        const Range spectrumRange = viewOf(driver, "labSpectrum").scene().range;
        driver.click("ortho");
        QCOMPARE(cellsOf(driver, "labSpectrum"), (Cells{18, {-2, 4}, -4, {-2, -4}}));
        QCOMPARE(cellsOf(driver, "labRoundTrip"), (Cells{5, 7, 9, 15}));
        QCOMPARE(viewOf(driver, "labSpectrum").scene().range, spectrumRange);
        QCOMPARE(viewOf(driver, "labRoundTrip").scene().range, viewOf(driver, "labInput").scene().range);
        driver.trigger("copyAsNumPy");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "np.array([5, 7, 9, 15], dtype=np.float32)");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "norm=\"ortho\"");

        driver.choose("labPreset", "cuFFT");
        QCOMPARE(cellsOf(driver, "labRoundTrip"), (Cells{20, 28, 36, 60}));
        VERIFY_CONTAINS(textOf(driver, "labRemark"), "Computed by FFTW");
        driver.trigger("copyAscuFFT");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "cufftExecR2C");
    }

    void labTakesArraysSignalsAndTheOpenFile() {
        const WindowDriver driver;
        driver.open(Array::of({2, 3}, {1, 2, 3, 4, 5, 6}));
        driver.trigger("lab");
        QCOMPARE(textOf(driver, "noneDc"), "21 = sum");

        driver.choose("labData", "Typed");
        type(driver, "labValues", "[[[1, 2], [3, 4]], [[5, 6], [7, 8i]]]");
        QCOMPARE(textOf(driver, "noneDc"), "28+8i = sum");
        QCOMPARE(textOf(driver, "noneGain"), "8 = N");
        driver.screenshot("lab-3d");
        type(driver, "labValues", "[[1, 2], [3]]");
        VERIFY_CONTAINS(textOf(driver, "labRemark"), "Typed values");
        QCOMPARE(textOf(driver, "noneGain"), "8 = N");

        driver.choose("labData", "Box");
        type(driver, "labSize", "32x48");
        driver.find<QDoubleSpinBox>("labParameter").setValue(6);
        driver.screenshot("lab-box");
        QCOMPARE(textOf(driver, "noneDc"), "36 = sum");
        type(driver, "labSize", "32x");
        QCOMPARE(textOf(driver, "noneDc"), "6 = sum");
        type(driver, "labSize", "many");
        VERIFY_CONTAINS(textOf(driver, "labRemark"), "positive lengths");

        driver.click("closeLab");
        QVERIFY(driver.window().stage() == nullptr);
        QCOMPARE(driver.document().source()->dataset().name, "data.npy");
    }
};

WINDOW_TEST_MAIN(LearnTest)
#include "learn_test.moc"
