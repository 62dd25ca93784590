Transform: ListExtensions
Parameters:
  Names: {Type: CommaDelimitedList}
Resources:
  Table:
    Map: {name: !Ref Names}
    Type: AWS::DynamoDB::Table
    Properties:
      TableName: !Sub shop-${name}
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema: [{AttributeName: id, KeyType: HASH}]
Outputs:
  Arns:
    Value: !GetAtt Table.*.Arn
    Export: {Name: table-arns}
