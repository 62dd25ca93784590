Parameters:
  Names: {Type: CommaDelimitedList}
Conditions:
  IsPair: !Equals [!Join [",", !Ref Names], "a,b"]
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Condition: IsPair
