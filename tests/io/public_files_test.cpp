#include "tests/io/expectations.h"

using namespace fftscope;
using namespace fftscope::test;

/// Files written by other software, which are not part of the project.
class PublicFilesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_EXTRA_DATA(); }

    void givesTheRecordedValues_data() { addExpectations(extraData("files")); }
    void givesTheRecordedValues() {
        QFETCH(const QString, path);
        QFETCH(const QJsonObject, expected);
        Dataset dataset;
        QCOMPARE(errorOf([&] { dataset = files().read(path.toStdString(), optionsFor(expected)); }),
                 "no error");
        verifyLayout(dataset, expected);
        if (QTest::currentTestFailed())
            return;
        const Array real = dataset.values.as(DType::Float64);
        const auto values = real.values<double>();
        const double margin =
            1e-7 * std::max(std::abs(expected["min"].toDouble()), std::abs(expected["max"].toDouble()));
        VERIFY_NEAR(std::ranges::min(values), expected["min"].toDouble(), margin);
        VERIFY_NEAR(std::ranges::max(values), expected["max"].toDouble(), margin);
        VERIFY_NEAR(std::accumulate(values.begin(), values.end(), 0.0) / values.size(),
                    expected["mean"].toDouble(), margin);
        VERIFY_NEAR(values[flatIndex(shapeFrom(expected["probe"]["index"]), real.shape())],
                    expected["probe"]["value"].toDouble(), margin);
    }
};

QTEST_GUILESS_MAIN(PublicFilesTest)
#include "public_files_test.moc"
