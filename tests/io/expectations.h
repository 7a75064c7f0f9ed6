#pragma once

#include "io/files.h"
#include "tests/support/checks.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <numeric>

// Checks a file against a record of what it holds, written by an independent reader.

namespace fftscope::test {

inline Shape shapeFrom(const QJsonValue& list) {
    Shape shape;
    for (const auto& length : list.toArray())
        shape.push_back(length.toInteger());
    return shape;
}

/// Adds a row for each record of the folder's expected.json.
inline void addExpectations(const QString& folder) {
    QTest::addColumn<QString>("path");
    QTest::addColumn<QJsonObject>("expected");
    QFile file(folder + "/expected.json");
    QVERIFY(file.open(QIODevice::ReadOnly));
    const QJsonArray records = QJsonDocument::fromJson(file.readAll()).array();
    QVERIFY(!records.isEmpty());
    int row = 0;
    for (const auto& record : records) {
        const QString name = record.toObject().value("file").toString();
        QTest::addRow("%d %s", row++, qPrintable(name)) << folder + '/' + name << record.toObject();
    }
}

inline ReadOptions optionsFor(const QJsonObject& expected) {
    ReadOptions options{.member = expected["dataset"].toString().toStdString(),
                        .channel = expected["channel"].toInt(0)};
    if (expected["luminance"].toBool())
        options.channel.reset();
    if (const QJsonObject raw = expected["raw"].toObject(); !raw.isEmpty())
        options.raw =
            RawLayout{(raw["byte_order"] == "big" ? ">" : "<") + raw["dtype"].toString().toStdString(),
                      shapeFrom(raw["shape"]), raw["offset"].toInteger()};
    return options;
}

inline void verifyCalibration(const Dataset& dataset, const QJsonObject& expected) {
    const QJsonArray steps = expected["spacing"].toArray();
    QCOMPARE(dataset.calibration.origin,
             steps.isEmpty() ? Calibration::Origin::None : Calibration::Origin::Header);
    for (int axis = 0; axis < steps.size(); ++axis) {
        const auto spacing = dataset.calibration.along(axis);
        QCOMPARE(spacing.has_value(), !steps[axis].isNull());
        if (!spacing)
            continue;
        VERIFY_NEAR(spacing->step / steps[axis].toDouble(), 1, 1e-6);
        QCOMPARE(asQString(spacing->unit),
                 expected["axis_units"][axis].toString(expected["unit"].toString()));
    }
}

inline void verifyLayout(const Dataset& dataset, const QJsonObject& expected) {
    QCOMPARE(asQString(describeShape(dataset.values.shape())),
             asQString(describeShape(shapeFrom(expected["shape"]))));
    QCOMPARE(asQString(std::string(nameOf(dataset.storedType))), expected["dtype"].toString());
    QCOMPARE(dataset.channels, expected["channels"].toInt(1));
    verifyCalibration(dataset, expected);
}

} // namespace fftscope::test
