#include "io/files.h"
#include "io/png_writer.h"
#include "tests/io/python.h"
#include "tests/support/checks.h"

#include <QImage>
#include <QTemporaryDir>
#include <csignal>
#include <sys/resource.h>

using namespace fftscope;
using namespace fftscope::test;

namespace {

Array ramp(const Shape& shape) {
    std::vector<double> values(elementCount(shape));
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = static_cast<double>(i) / 4 - 3;
    return Array::of(shape, values);
}

/// While it lives, writes fail part of the way through, as they do on a full disk.
class FullDisk {
public:
    FullDisk() {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit small{4096, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};

} // namespace

class WritingTest : public QObject {
    Q_OBJECT
private slots:
    void otherProgramsOpenWhatIsWritten() {
        const QTemporaryDir folder;
        const Shape lengths{3, 4, 5, 6};
        const std::vector<std::optional<Spacing>> steps{Spacing{2, "s"}, Spacing{2.5, "nm"},
                                                        Spacing{0.5, "nm"}, Spacing{0.0235, "nm"}};
        for (int rank = 1; rank <= 4; ++rank)
            for (const DType type : {DType::Float32, DType::Float64, DType::Complex64})
                for (const char* extension : {".npy", ".tif", ".mrc"})
                    files().write(folder.path().toStdString() + '/' + std::to_string(rank) + '-' +
                                      std::string(nameOf(type)) + extension,
                                  ramp({lengths.end() - rank, lengths.end()}).as(type),
                                  {{steps.end() - rank, steps.end()}, Calibration::Origin::User});
        const QString failure = pythonFailure("check_written.py", folder.path());
        QVERIFY2(failure.isEmpty(), qPrintable(failure.right(900)));
    }

    void calibrationComesBack() {
        const QTemporaryDir folder;
        const Calibration calibration{{std::nullopt, Spacing{0.125, "1/nm"}, Spacing{1.5, "angstrom"}},
                                      Calibration::Origin::Header};
        for (const char* name : {"a.TIFF", "a.mrc"}) {
            const std::string path = folder.filePath(name).toStdString();
            files().write(path, ramp({2, 3, 4}), calibration);
            const Calibration back = files().read(path).calibration;
            QVERIFY(!back.along(0));
            QVERIFY(back.along(1) == calibration.along(1));
            QCOMPARE(back.along(2)->unit, "angstrom");
            VERIFY_NEAR(back.along(2)->step, 1.5, 1e-6);
        }
    }

    void aFailedWriteLeavesTheOldFileAlone() {
        const QTemporaryDir folder;
        const Progress cancelled;
        cancelled.cancel();
        for (const char* name : {"a.npy", "a.tif", "a.mrc"}) {
            const std::string path = folder.filePath(name).toStdString();
            files().write(path, ramp({2, 3}));
            const QString error = errorOf([&] {
                const FullDisk full;
                files().write(path, ramp({100, 100}));
            });
            VERIFY_CONTAINS(error, "cannot write " + path + ": File too large");
            QVERIFY_THROWS_EXCEPTION(Cancelled, files().write(path, ramp({100, 100}), {}, cancelled));
            QCOMPARE(files().read(path).values.at(5).real(), -1.75);
        }
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 3);
    }

    void namesWhatCannotBeWritten() {
        const QTemporaryDir folder;
        const auto errorFor = [&](const char* name, const Array& values) {
            return errorOf([&] { files().write(folder.filePath(name).toStdString(), values); });
        };
        VERIFY_CONTAINS(errorFor("a.bmp", ramp({2})), "must be .npy, .tif or .mrc");
        VERIFY_CONTAINS(errorFor("absent/a.npy", ramp({2})), "No such file or directory");
        VERIFY_CONTAINS(errorFor("a.mrc", Array::of({1}, {1e300})), "cannot hold 1e+300");
        QVERIFY(QDir(folder.path()).isEmpty(QDir::Files | QDir::Hidden));
    }

    void keepsLinksAndPermissions() {
        const QTemporaryDir folder;
        files().writeBytes(folder.filePath("real").toStdString(), "old");
        QVERIFY(QFile::setPermissions(folder.filePath("real"), QFile::ReadOwner | QFile::WriteOwner));
        QVERIFY(QFile::link(folder.filePath("real"), folder.filePath("link")));
        files().writeBytes(folder.filePath("link").toStdString(), "newer");
        QCOMPARE(QFileInfo(folder.filePath("real")).size(), 5);
        QVERIFY(!QFileInfo(folder.filePath("real")).permission(QFile::ReadOther));
    }

    void qtOpensThePng() {
        const QTemporaryDir folder;
        const std::vector<std::uint8_t> rgb{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18};
        writePng(folder.filePath("a.png").toStdString(), 3, 2, rgb);
        const QImage image(folder.filePath("a.png"));
        QCOMPARE(image.size(), QSize(3, 2));
        QCOMPARE(image.pixel(1, 1), qRgb(13, 14, 15));
    }
};

QTEST_GUILESS_MAIN(WritingTest)
#include "writing_test.moc"
