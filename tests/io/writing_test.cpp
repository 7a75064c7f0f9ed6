#include "io/files.h"
#include "tests/support/checks.h"

#include <QTemporaryDir>

using namespace fftscope;

class WritingTest : public QObject {
    Q_OBJECT
private slots:
    void npyComesBackAsItWasWritten() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("a.npy").toStdString();
        files().write(path, Array::of({2, 1, 3}, {1, 2, 3, 4, 5, 6}));
        const Array back = files().read(path).values;
        QCOMPARE(back.shape(), (Shape{2, 1, 3}));
        QCOMPARE(back.at(4).real(), 5.0);
        QCOMPARE(files().read(path, {.raw = RawLayout{"<f8", {6}, 128}}).values.at(5).real(), 6.0);
    }
};

QTEST_GUILESS_MAIN(WritingTest)
#include "writing_test.moc"
